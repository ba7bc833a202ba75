// helper: join
public static String join(String separator, `java.util.stream.Stream`<?> parts) {
    return parts.map(part -> `java.util.Objects`.toString(part, "")).collect(`java.util.stream.Collectors`.joining(separator));
}

// helper: upper
/** One character for one: Java's own would turn a sharp s into two. */
public static String upper(String text) {
    return text.codePoints()
        .map(Character::toUpperCase)
        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
        .toString();
}

// helper: titleCase
public static String titleCase(String text) {
    return `java.util.regex.Pattern`.compile("\\p{L}[\\p{L}\\d']*").matcher(text).replaceAll(found -> {
        String word = found.group();
        return word.equals(`@upper`(word))
            ? word
            : `@upper`(word.substring(0, 1)) + word.substring(1).toLowerCase(`java.util.Locale`.ROOT);
    });
}

// helper: isWhiteSpace
public static boolean isWhiteSpace(char character) {
    return Character.isSpaceChar(character) || (character >= '\t' && character <= '\r') || character == 0x85;
}

// helper: substring
public static String substring(String text, int start, int length) {
    return text.substring(start, start + length);
}

// helper: padLeft
public static String padLeft(String text, int width, char padding) {
    return String.valueOf(padding).repeat(Math.max(0, width - text.length())) + text;
}

// helper: padRight
public static String padRight(String text, int width, char padding) {
    return text + String.valueOf(padding).repeat(Math.max(0, width - text.length()));
}

// helper: trimStart
public static String trimStart(String text, char... removed) {
    return text.substring((int) text.chars().takeWhile(each -> new String(removed).indexOf(each) >= 0).count());
}

// helper: trimEnd
public static String trimEnd(String text, char... removed) {
    int end = text.length();
    while (end > 0 && new String(removed).indexOf(text.charAt(end - 1)) >= 0) {
        end--;
    }
    return text.substring(0, end);
}

// helper: trim
public static String trim(String text, char... removed) {
    return `@trimEnd`(`@trimStart`(text, removed), removed);
}

// helper: indexOfAny
public static int indexOfAny(String text, char[] wanted, int start) {
    return `java.util.stream.IntStream`.range(start, text.length())
        .filter(index -> new String(wanted).indexOf(text.charAt(index)) >= 0)
        .findFirst()
        .orElse(-1);
}

// helper: REMOVE_EMPTY
public static final int REMOVE_EMPTY = 1;

// helper: TRIM_ENTRIES
public static final int TRIM_ENTRIES = 2;

// helper: split
/** No separators mean white space. */
public static String[] split(String text, char[] separators, int most, int options) {
    String all = separators == null || separators.length == 0 ? " \t\n\r\f\u000b\u0085\u00a0" : new String(separators);
    return split(text, all.split(""), most, options);
}

public static String[] split(String text, String[] separators, int most, int options) {
    String pattern = `java.util.Arrays`.stream(separators)
        .filter(each -> !each.isEmpty())
        .map(`java.util.regex.Pattern`::quote)
        .collect(`java.util.stream.Collectors`.joining("|"));
    `java.util.regex.Matcher` separator = `java.util.regex.Pattern`.compile(pattern.isEmpty() ? "(?!)" : pattern).matcher(text);
    `java.util.List`<String> parts = new `java.util.ArrayList`<>();
    for (int start = 0; start >= 0 && most > 0;) {
        boolean isFound = separator.find(start);
        String part = text.substring(start, isFound ? separator.start() : text.length());
        boolean isKept = (options & `@REMOVE_EMPTY`) == 0
            || !((options & `@TRIM_ENTRIES`) == 0 ? part.isEmpty() : part.isBlank());
        if (isKept && parts.size() == most - 1) {
            part = text.substring(start);
            isFound = false;
        }
        if (isKept) {
            parts.add((options & TRIM_ENTRIES) == 0 ? part : part.strip());
        }
        start = isFound ? separator.end() : -1;
    }
    return parts.toArray(String[]::new);
}

// helper: collate
/** The order of the invariant culture: letters first by themselves, then by accent, then lower case before upper. */
public static int collate(String first, String second, boolean ignoresCase) {
    String symbols = "\t\n\r _-,;:!?.'\"()[]{}@*/\\&#%\u0060^+<=>|~$";
    for (int level = 0; level < (ignoresCase ? 2 : 3); level++) {
        int depth = level;
        `java.util.function.Function`<String, int[]> weights = text -> `java.text.Normalizer`.normalize(text, `java.text.Normalizer`.Form.NFD).chars()
            .filter(each -> depth > 0 || Character.getType(each) != Character.NON_SPACING_MARK)
            .map(each -> depth == 2 ? (Character.isUpperCase(each) ? 1 : 0)
                : symbols.indexOf(each) >= 0 ? symbols.indexOf(each) - symbols.length() : Character.toLowerCase(each))
            .toArray();
        int order = `java.util.Arrays`.compare(weights.apply(first), weights.apply(second));
        if (order != 0) {
            return Integer.signum(order);
        }
    }
    return 0;
}

// helper: StringComparer
public enum StringComparer implements `java.util.Comparator`<String>, `@Equality`<String> {
    ORDINAL, ORDINAL_IGNORE_CASE, CULTURE, CULTURE_IGNORE_CASE;

    public String fold(String text) {
        return text == null || this == ORDINAL || this == CULTURE ? text : `@upper`(text);
    }

    public int indexOf(String text, String part, int start) {
        return fold(text).indexOf(fold(part), start);
    }

    public String replace(String text, String part, String replacement) {
        int start = indexOf(text, part, 0);
        return start < 0
            ? text
            : text.substring(0, start) + replacement
                + replace(text.substring(start + part.length()), part, replacement);
    }

    @Override
    public int compare(String first, String second) {
        if (first == null || second == null) {
            return Boolean.compare(first != null, second != null);
        }
        boolean isOrdinal = this == ORDINAL || this == ORDINAL_IGNORE_CASE;
        return isOrdinal ? fold(first).compareTo(fold(second)) : `@collate`(first, second, this == CULTURE_IGNORE_CASE);
    }

    @Override
    public boolean equals(String first, String second) {
        return `java.util.Objects`.equals(fold(first), fold(second));
    }

    @Override
    public int hashCode(String text) {
        return `java.util.Objects`.hashCode(fold(text));
    }
}

// helper: fromBase64
public static byte[] fromBase64(String text) {
    try {
        return `java.util.Base64`.getDecoder().decode(text.replaceAll("\\s", ""));
    } catch (IllegalArgumentException e) {
        throw new `@FormatException`("The input is not a valid Base-64 string as it contains a non-base 64 character, "
            + "more than two padding characters, or an illegal character among the padding characters.");
    }
}
