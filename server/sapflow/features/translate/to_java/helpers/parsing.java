// helper: parsed
public static <T> T parsed(T number, String text) {
    `@requireArgument`(text, "s");
    if (number == null) {
        throw new `@FormatException`("The input string '" + text + "' was not in a correct format.");
    }
    return number;
}

// helper: tryBigInteger
public static `java.math.BigInteger` tryBigInteger(String text) {
    return text != null && text.strip().matches("[-+]?[0-9]+") ? new `java.math.BigInteger`(text.strip()) : null;
}

// helper: parseBigInteger
public static `java.math.BigInteger` parseBigInteger(String text) {
    return `@parsed`(`@tryBigInteger`(text), text);
}

// helper: tryInteger
public static Long tryInteger(String text, long least, long most) {
    `java.math.BigInteger` number = `@tryBigInteger`(text);
    boolean fits = number != null && number.bitLength() < 64 && least <= number.longValue()
        && number.longValue() <= most;
    return fits ? number.longValue() : null;
}

// helper: parseInteger
public static long parseInteger(String text, long least, long most, String type) {
    Long number = `@tryInteger`(text, least, most);
    if (number == null && `@tryBigInteger`(text) != null) {
        throw new `@OverflowException`("Value was either too large or too small for " + type + ".");
    }
    return `@parsed`(number, text);
}

// helper: parseInt
public static int parseInt(String text) {
    return (int) `@parseInteger`(text, Integer.MIN_VALUE, Integer.MAX_VALUE, "an Int32");
}

// helper: parseLong
public static long parseLong(String text) {
    return `@parseInteger`(text, Long.MIN_VALUE, Long.MAX_VALUE, "an Int64");
}

// helper: tryInt
public static Integer tryInt(String text) {
    Long number = `@tryInteger`(text, Integer.MIN_VALUE, Integer.MAX_VALUE);
    return number == null ? null : number.intValue();
}

// helper: tryLong
public static Long tryLong(String text) {
    return `@tryInteger`(text, Long.MIN_VALUE, Long.MAX_VALUE);
}

// helper: parseRadix
public static long parseRadix(String text, int radix) {
    try {
        return new `java.math.BigInteger`(radix == 16 ? text.strip().replaceFirst("^0[xX]", "") : text, radix).longValue();
    } catch (NumberFormatException e) {
        throw new `@FormatException`("Could not find any recognizable digits.");
    }
}

// helper: tryDouble
public static Double tryDouble(String text) {
    String pattern = "[-+]?(([0-9][0-9,]*\\.?[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]+)?|NaN|Infinity)";
    return text != null && text.strip().matches(pattern) ? Double.valueOf(text.replace(",", "")) : null;
}

// helper: parseDouble
public static double parseDouble(String text) {
    return `@parsed`(`@tryDouble`(text), text);
}

// helper: tryDecimal
public static `java.math.BigDecimal` tryDecimal(String text) {
    boolean isNumber = text != null && text.strip().matches("[-+]?([0-9][0-9,]*\\.?[0-9]*|\\.[0-9]+)");
    return isNumber ? new `java.math.BigDecimal`(text.strip().replace(",", "")) : null;
}

// helper: parseDecimal
public static `java.math.BigDecimal` parseDecimal(String text) {
    return `@parsed`(`@tryDecimal`(text), text);
}

// helper: tryBoolean
public static Boolean tryBoolean(String text) {
    return text != null && text.strip().matches("(?i)true|false") ? Boolean.valueOf(text.strip()) : null;
}

// helper: parseBoolean
public static boolean parseBoolean(String text) {
    if (`@tryBoolean`(text) == null) {
        throw new `@FormatException`("String '" + text + "' was not recognized as a valid Boolean.");
    }
    return `@tryBoolean`(text);
}

// helper: NumberStyles
public interface NumberStyles {
    int NONE = 0;
    int SIGN = 1;
    int POINT = 2;
    int THOUSANDS = 4;
    int EXPONENT = 8;
    int SYMBOL = 16;
    int HEX_NUMBER = 32;
    int INTEGER = SIGN;
    int FLOAT = SIGN | POINT | EXPONENT;
    int NUMBER = SIGN | POINT | THOUSANDS;
    int CURRENCY = NUMBER | SYMBOL;
    int ANY = CURRENCY | EXPONENT;
}

// helper: styled
/** The number in plain digits, or a text that is no number if the styles do not allow it. */
public static String styled(String text, int styles) {
    String number = `java.util.Objects`.toString(text, "").strip();
    if (styles == `@NumberStyles`.HEX_NUMBER) {
        return number.matches("[0-9a-fA-F]+") ? new `java.math.BigInteger`(number, 16).toString() : number + " ?";
    }
    if ((styles & NumberStyles.SYMBOL) != 0) {
        number = number.replaceFirst("\\$", "").replaceFirst("^\\((.*)\\)$", "-$1");
    }
    String pattern = ((styles & NumberStyles.SIGN) != 0 ? "[-+]?" : "")
        + ((styles & NumberStyles.THOUSANDS) != 0 ? "(\\d[\\d,]*)?" : "\\d*")
        + ((styles & NumberStyles.POINT) != 0 ? "(\\.\\d*)?" : "")
        + ((styles & NumberStyles.EXPONENT) != 0 ? "([eE][-+]?\\d+)?" : "");
    if (!number.matches(pattern) || !number.matches("[^eE]*\\d.*")) {
        return `@tryDouble`(number) == null ? text : number + " ?";
    }
    return number.matches(".*[eE].*")
        ? new `java.math.BigDecimal`(number.replace(",", "")).toPlainString()
        : number.replace(",", "");
}

// helper: Version
/** A part that is not given is -1. */
public record Version(int major, int minor, int build, int revision) implements Comparable<Version> {
    public static Version parse(String text) {
        int[] parts = `java.util.Arrays`.stream(text.split("\\.", -1)).mapToInt(part -> `@parseInt`(part)).toArray();
        if (parts.length < 2 || parts.length > 4) {
            throw new `@ArgumentException`("Version string portion was too short or too long.", "input");
        }
        return new Version(parts[0], parts[1], parts.length > 2 ? parts[2] : -1, parts.length > 3 ? parts[3] : -1);
    }

    private int[] parts() {
        return `java.util.stream.IntStream`.of(major, minor, build, revision).filter(part -> part >= 0).toArray();
    }

    @Override
    public int compareTo(Version other) {
        return Integer.signum(`java.util.Arrays`.compare(parts(), other.parts()));
    }

    @Override
    public String toString() {
        return `java.util.Arrays`.stream(parts()).mapToObj(String::valueOf).collect(`java.util.stream.Collectors`.joining("."));
    }
}
