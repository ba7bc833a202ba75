// helper: culture
/** The current culture, which is en-US or the invariant one, whatever the JVM's locale. */
public static `java.util.Locale` culture = `java.util.Locale`.US;

// helper: useCulture
public static void useCulture(`java.util.Locale` chosen) {
    `@culture` = chosen;
}

// helper: text
/** What C# prints for a value of any type. */
public static String text(Object value) {
    if (value instanceof Boolean truth) {
        return truth ? "True" : "False";
    } else if (value instanceof Double number) {
        return `@doubleText`(number);
    } else if (value instanceof Float number) {
        return `@floatText`(number);
    } else if (value instanceof `java.math.BigDecimal` number) {
        return number.toPlainString();
    } else if (value instanceof Byte number) {
        return String.valueOf(number & 0xFF);
    } else if (value instanceof `java.util:Map.Entry`<?, ?> entry) {
        return "[" + text(entry.getKey()) + ", " + text(entry.getValue()) + "]";
    } else if (value instanceof `java.time.temporal.Temporal` || value instanceof `java.time.Duration`) {
        return `@timeText`(value);
    }
    String text = `java.util.Objects`.toString(value, "");
    boolean isDefault = value != null && text.startsWith(value.getClass().getName() + "@");
    return !isDefault
        ? text
        : value.getClass() == Object.class
        ? "System.Object"
        : value.getClass().getName().replace('$', '+');
}

// helper: shortest
/** The fewest digits that read back as the value. They take an exponent if the point lies past {@code most}. */
public static String shortest(double value, int least, int most, `java.util.function.Predicate`<`java.math.BigDecimal`> isSame) {
    if (!Double.isFinite(value) || value == 0) {
        return Double.isNaN(value)
            ? "NaN"
            : (1 / value < 0 || value < 0 ? "-" : "")
                + (value == 0 ? "0" : `@culture`.equals(`java.util.Locale`.ROOT) ? "Infinity" : "\u221e");
    }
    `java.math.BigDecimal` digits = new `java.math.BigDecimal`(value, new `java.math.MathContext`(least, `java.math.RoundingMode`.HALF_EVEN));
    for (int count = least + 1; !isSame.test(digits); count++) {
        digits = new `java.math.BigDecimal`(value, new `java.math.MathContext`(count, `java.math.RoundingMode`.HALF_EVEN));
    }
    return `@general`(digits, most);
}

// helper: general
public static String general(`java.math.BigDecimal` number, int most) {
    `java.math.BigDecimal` digits = number.stripTrailingZeros();
    int exponent = digits.precision() - digits.scale() - 1;
    if (-5 < exponent && exponent < most) {
        return digits.toPlainString();
    }
    return digits.movePointLeft(exponent).toPlainString() + String.format(`java.util.Locale`.ROOT, "E%+03d", exponent);
}

// helper: doubleText
public static String doubleText(double value) {
    return `@shortest`(value, 15, 17, digits -> Double.parseDouble(digits.toString()) == value);
}

// helper: floatText
public static String floatText(float value) {
    return `@shortest`(value, 6, 9, digits -> Float.parseFloat(digits.toString()) == value);
}

// helper: decimalText
public static String decimalText(`java.math.BigDecimal` value) {
    return `@fit`(value).toPlainString();
}

// helper: align
public static String align(String text, int width) {
    String padding = " ".repeat(Math.max(0, Math.abs(width) - text.length()));
    return width < 0 ? text + padding : padding + text;
}

// helper: composite
public static String composite(`java.util.Locale` culture, String format, Object... values) {
    `java.util.regex.Pattern` hole = `java.util.regex.Pattern`.compile("\\{\\{|\\}\\}|\\{(\\d+)\\s*(?:,\\s*(-?\\d+))?\\s*(?::([^{}]*))?\\}");
    return hole.matcher(format).replaceAll(found -> {
        if (found.group(1) == null) {
            return found.group().substring(1);
        }
        int index = Integer.parseInt(found.group(1));
        if (index >= values.length) {
            throw new `@FormatException`("Index (zero based) must be greater than or equal to zero and less than the size of the argument list.");
        }
        Object value = values[index];
        String text = value instanceof `java.time.temporal.Temporal` time
            ? `@formatDate`(time, found.group(3), culture)
            : `@format`(value, found.group(3), culture);
        return `java.util.regex.Matcher`.quoteReplacement(`@align`(text, found.group(2) == null ? 0 : Integer.parseInt(found.group(2))));
    });
}

// helper: format
public static String format(Object value, String format) {
    return format(value, format, null);
}

/** A number in one of .NET's standard or custom formats. */
public static String format(Object value, String format, `java.util.Locale` given) {
    boolean isInvariant = (given != null ? given : `@culture`).equals(`java.util.Locale`.ROOT);
    boolean isBinary = value instanceof Double || value instanceof Float;
    if (isBinary && !Double.isFinite(((Number) value).doubleValue())) {
        return `@text`(value).replace("\u221e", isInvariant ? "Infinity" : "\u221e");
    }
    if (!(value instanceof Number number) || format == null || format.matches("[GgRr]?")) {
        return `@text`(value);
    }
    `java.math.BigDecimal` exact = isBinary ? new `java.math.BigDecimal`(number.doubleValue()) : new `java.math.BigDecimal`(`@text`(value));
    boolean isNegative = exact.signum() < 0 || (isBinary && 1 / number.doubleValue() < 0);
    if (!format.matches("[A-Za-z]\\d*")) {
        `java.math.BigDecimal` digits = isBinary ? exact.round(new `java.math.MathContext`(value instanceof Float ? 7 : 15)) : exact;
        return `@customFormat`(digits.abs(), isNegative, isBinary, format);
    }
    char kind = Character.toUpperCase(format.charAt(0));
    int digits = format.length() > 1 ? Integer.parseInt(format.substring(1)) : -1;
    `java.math.RoundingMode` mode = isBinary ? `java.math.RoundingMode`.HALF_EVEN : `java.math.RoundingMode`.HALF_UP;
    if ("DXB".indexOf(kind) >= 0 && !isBinary && !(value instanceof `java.math.BigDecimal`)) {
        `java.math.BigInteger` bits = exact.toBigInteger();
        int width = value instanceof Long ? 64 : value instanceof Short ? 16 : 32;
        String text = kind == 'D'
            ? bits.abs().toString()
            : (isNegative ? bits.add(`java.math.BigInteger`.ONE.shiftLeft(width)) : bits).toString(kind == 'X' ? 16 : 2);
        text = "0".repeat(Math.max(0, digits - text.length())) + text;
        return kind == 'D' && isNegative ? "-" + text : format.startsWith("X") ? text.toUpperCase(`java.util.Locale`.ROOT) : text;
    }
    if (kind == 'G' || kind == 'E') {
        int precision = kind == 'G' ? digits : digits < 0 ? 7 : digits + 1;
        `java.math.BigDecimal` rounded = exact.round(new `java.math.MathContext`(precision, mode));
        String text = kind == 'G' ? `@general`(rounded, precision == 0 ? 29 : precision)
            : String.format(`java.util.Locale`.ROOT, "%." + (precision - 1) + "E", rounded).replaceFirst("(?<=E.)(?=\\d\\d$)", "0");
        return Character.isLowerCase(format.charAt(0)) ? text.toLowerCase(`java.util.Locale`.ROOT) : text;
    }
    if ("FNCP".indexOf(kind) < 0) {
        throw new `@FormatException`("Format specifier was invalid.");
    }
    int scale = digits >= 0 ? digits : isInvariant || kind == 'C' ? 2 : 3;
    `java.math.BigDecimal` rounded = exact.abs().movePointRight(kind == 'P' ? 2 : 0).setScale(scale, mode);
    String text = kind == 'F' ? rounded.toPlainString() : String.format(`java.util.Locale`.ROOT, "%,." + scale + "f", rounded);
    String sign = isNegative && (isBinary || rounded.signum() != 0) ? "-" : "";
    if (kind == 'C' && isInvariant) {
        return sign.isEmpty() ? "\u00a4" + text : "(\u00a4" + text + ")";
    }
    return sign + (kind == 'C' ? "$" : "") + text + (kind != 'P' ? "" : isInvariant ? " %" : "%");
}

// helper: customFormat
/** A format such as {@code #,##0.00;(#,##0.00);zero}. */
public static String customFormat(`java.math.BigDecimal` size, boolean isNegative, boolean hasSignedZero, String format) {
    String[] sections = format.split(";", -1);
    int chosen = size.signum() == 0 ? 2 : isNegative ? 1 : 0;
    chosen = chosen < sections.length && !sections[chosen].isEmpty() ? chosen : 0;
    `java.util.List`<String> tokens = `java.util.regex.Pattern`.compile("'[^']*'|\"[^\"]*\"|\\\\.|[eE][-+]?0+|.")
        .matcher(sections[chosen])
        .results()
        .map(`java.util.regex.MatchResult`::group)
        .toList();
    String shape = tokens.stream().filter(token -> token.matches("[0#.,%]")).collect(`java.util.stream.Collectors`.joining());
    String whole = shape.replace("%", "").replaceFirst("\\..*", "");
    String fraction = shape.replaceFirst("^[^.]*", "").replaceAll("[^0#]", "");
    String places = whole.replace(",", "");
    boolean isScientific = tokens.stream().anyMatch(token -> token.matches("[eE][-+]?0+"));
    `java.math.BigDecimal` value = size.movePointRight(shape.contains("%") ? 2 : 0)
        .movePointLeft(3 * (whole.length() - whole.replaceFirst(",+$", "").length()));
    value = isScientific ? value.round(new `java.math.MathContext`(places.length() + fraction.length())) : value;
    int exponent = isScientific && value.signum() != 0 ? value.precision() - value.scale() - places.length() : 0;
    value = value.movePointLeft(exponent).setScale(fraction.length(), `java.math.RoundingMode`.HALF_UP);
    if (value.signum() == 0 && size.signum() != 0 && sections.length > 1) {
        return customFormat(`java.math.BigDecimal`.ZERO, false, false, format);
    }
    String[] parts = (value.toPlainString() + ".").split("\\.", -1);
    String digits = parts[0].equals("0") ? "" : parts[0];
    digits = "0".repeat(Math.max(0, places.replaceFirst("^#*", "").length() - digits.length())) + digits;
    String decimals = parts[1].replaceFirst("(?<=.{" + (fraction.lastIndexOf('0') + 1) + "})0*$", "");
    StringBuilder text = new StringBuilder(isNegative && chosen == 0 && (hasSignedZero || value.signum() != 0)
        ? "-"
        : "");
    int placesLeft = places.length();
    int written = 0;
    int decimalsWritten = -1;
    for (String token : tokens) {
        boolean isPlace = token.equals("0") || token.equals("#");
        if (decimalsWritten < 0 && (isPlace || token.equals("."))) {
            for (placesLeft -= isPlace ? 1 : 0; written < digits.length() - placesLeft; written++) {
                int after = digits.length() - written - 1;
                text.append(digits.charAt(written))
                    .append(after > 0 && after % 3 == 0 && whole.matches(".*[0#],+[0#].*") ? "," : "");
            }
            decimalsWritten = isPlace ? -1 : 0;
            text.append(isPlace || decimals.isEmpty() ? "" : ".");
        } else if (isPlace) {
            text.append(decimalsWritten < decimals.length()
                ? decimals.substring(decimalsWritten, ++decimalsWritten)
                : "");
        } else if (token.matches("[eE][-+]?0+")) {
            String sign = exponent < 0 ? "-" : token.contains("+") ? "+" : "";
            text.append(token.charAt(0))
                .append(sign)
                .append(String.format(`java.util.Locale`.ROOT, "%0" + token.replaceAll("[^0]", "").length() + "d",
                    Math.abs(exponent)));
        } else if (!token.matches("[.,]")) {
            text.append(token.replaceAll("^\\\\(?=.)|^['\"]|['\"]$", ""));
        }
    }
    return text.toString();
}
