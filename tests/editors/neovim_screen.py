"""The grid of cells that Neovim draws, as text and as a picture."""

_FONT_SIZE, _CELL_WIDTH, _CELL_HEIGHT, _MARGIN = 15, 9, 18, 8


class Screen:
    def __init__(self, width, height):
        self.width, self.height = width, height
        self._styles, self._default = {0: {}}, {}
        self._grid_clear()
        self._flush()

    @property
    def text(self):
        return "\n".join("".join(character for character, _ in row).rstrip() for row in self._shown)

    def redraw(self, events):
        """Each event that matters has a method of its name; see `:help ui-linegrid`."""
        for name, *calls in events:
            if handle := getattr(self, f"_{name}", None):
                for arguments in calls:
                    handle(*arguments)

    def _default_colors_set(self, foreground, background, *_):
        self._default = {"foreground": foreground, "background": background}

    def _hl_attr_define(self, number, style, *_):
        self._styles[number] = style

    def _grid_clear(self, *_):
        self._cells = [[(" ", 0)] * self.width for _ in range(self.height)]

    def _grid_line(self, _grid, row, column, cells, *_):
        style = 0
        for character, *rest in cells:
            style, count = rest[0] if rest else style, rest[1] if len(rest) > 1 else 1
            self._cells[row][column : column + count] = [(character, style)] * count
            column += count

    def _grid_scroll(self, _grid, top, bottom, left, right, rows, *_):
        before = [row[left:right] for row in self._cells]
        for row in range(max(top, top - rows), min(bottom, bottom - rows)):
            self._cells[row][left:right] = before[row + rows]

    def _flush(self):
        self._shown = [list(row) for row in self._cells]

    def save(self, path):
        from PIL import Image, ImageDraw, ImageFont

        regular, bold = (ImageFont.truetype(f"DejaVuSansMono{each}.ttf", _FONT_SIZE) for each in ("", "-Bold"))
        size = (self.width * _CELL_WIDTH + 2 * _MARGIN, self.height * _CELL_HEIGHT + 2 * _MARGIN)
        image = Image.new("RGB", size, f"#{self._default['background']:06x}")
        draw = ImageDraw.Draw(image)
        for row, cells in enumerate(self._shown):
            for column, (character, number) in enumerate(cells):
                style = self._default | self._styles[number]
                ink, paper = (f"#{style[each]:06x}" for each in ("foreground", "background"))
                ink, paper = (paper, ink) if style.get("reverse") else (ink, paper)
                x, y = _MARGIN + column * _CELL_WIDTH, _MARGIN + row * _CELL_HEIGHT
                right, bottom = x + _CELL_WIDTH - 1, y + _CELL_HEIGHT - 1
                draw.rectangle((x, y, right, bottom), paper)
                draw.text((x, y), character, ink, bold if style.get("bold") else regular)
                if style.get("underline"):
                    draw.line((x, bottom, right, bottom), f"#{style['special']:06x}" if "special" in style else ink)
        path.parent.mkdir(exist_ok=True)
        image.quantize(128).save(path, optimize=True)
