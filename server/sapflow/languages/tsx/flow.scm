(jsx_closing_element) @ignore
