// helper: DayOfWeek
/** Not an enum, since a loop over the week steps past Saturday. */
public static final class DayOfWeek extends `@OpenEnum`<DayOfWeek> {
    private static final `java.util.Map`<Integer, DayOfWeek> instances = new `java.util.concurrent.ConcurrentHashMap`<>();

    public static final DayOfWeek SUNDAY = of(0);
    public static final DayOfWeek MONDAY = of(1);
    public static final DayOfWeek TUESDAY = of(2);
    public static final DayOfWeek WEDNESDAY = of(3);
    public static final DayOfWeek THURSDAY = of(4);
    public static final DayOfWeek FRIDAY = of(5);
    public static final DayOfWeek SATURDAY = of(6);

    private DayOfWeek(int value) {
        super(value, false);
    }

    public static DayOfWeek of(int value) {
        return instances.computeIfAbsent(value, DayOfWeek::new);
    }

    @Override
    protected DayOfWeek with(long value) {
        return of((int) value);
    }

    public static DayOfWeek[] values() {
        return new DayOfWeek[] {SUNDAY, MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY};
    }

    public int getValue() {
        return (int) value;
    }

    @Override
    public String toString() {
        return nameAmong(values(), "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday");
    }
}

// helper: date
public static `java.time.LocalDate` date(int year, int month, int day) {
    try {
        return `java.time.LocalDate`.of(year, month, day);
    } catch (`java.time.DateTimeException` e) {
        throw new `@ArgumentOutOfRangeException`(null,
            "Year, Month, and Day parameters describe an un-representable DateTime.");
    }
}

// helper: duration
public static `java.time.Duration` duration(double count, long millisecondsEach) {
    long ticks = (long) (count * (millisecondsEach * 1e4));
    return `java.time.Duration`.ofSeconds(ticks / 10_000_000, ticks % 10_000_000 * 100);
}

// helper: ticks
public static long ticks(`java.time.Duration` duration) {
    return duration.getSeconds() * 10_000_000 + duration.getNano() / 100;
}

// helper: timeText
public static String timeText(Object time) {
    if (time instanceof `java.time.Duration` duration) {
        `java.time.Duration` size = duration.abs();
        return (duration.isNegative() ? "-" : "") + (size.toDays() > 0 ? size.toDays() + "." : "")
            + String.format(`java.util.Locale`.ROOT, "%02d:%02d:%02d", size.toHoursPart(), size.toMinutesPart(),
                size.toSecondsPart())
            + (size.getNano() > 0 ? String.format(`java.util.Locale`.ROOT, ".%07d", size.getNano() / 100) : "");
    }
    boolean isInvariant = `@culture`.equals(`java.util.Locale`.ROOT);
    String date = isInvariant ? "MM/dd/yyyy" : "M/d/yyyy";
    String clock = (isInvariant ? "HH:mm" : "h:mm") + (time instanceof `java.time.LocalTime` ? "" : ":ss")
        + (isInvariant ? "" : "\u202fa");
    String pattern = time instanceof `java.time.LocalDate` ? date : time instanceof `java.time.LocalTime` ? clock : date + " " + clock;
    return `java.time.format.DateTimeFormatter`.ofPattern(pattern, `java.util.Locale`.US).format((`java.time.temporal.Temporal`) time);
}

// helper: datePattern
/** Java's pattern for one of .NET's custom formats. */
public static String datePattern(String format) {
    `java.util.regex.Pattern` token = `java.util.regex.Pattern`.compile("([yMdHhmsft])\\1*|'[^']*'|\"[^\"]*\"|\\\\.|.");
    return token.matcher(format).replaceAll(found -> {
        String text = found.group();
        if (found.group(1) == null) {
            String literal = text.replaceAll("^\\\\(?=.)|^['\"]|['\"]$|^[%K]$", "");
            return `java.util.regex.Matcher`.quoteReplacement(literal.matches("[-:/., ]*")
                ? literal
                : "'" + literal.replace("'", "''") + "'");
        }
        return text.startsWith("ddd")
            ? text.replace('d', 'E')
            : text.startsWith("t")
            ? "a"
            : text.replace('f', 'S').replace('y', 'u');
    }).replace("''", "");
}

// helper: formatDate
public static String formatDate(`java.time.temporal.Temporal` time, String format) {
    return formatDate(time, format, null);
}

public static String formatDate(`java.time.temporal.Temporal` time, String format, `java.util.Locale` given) {
    boolean isInvariant = (given != null ? given : `@culture`).equals(`java.util.Locale`.ROOT);
    String shortDate = isInvariant ? "MM/dd/yyyy" : "M/d/yyyy";
    String longDate = isInvariant ? "dddd, dd MMMM yyyy" : "dddd, MMMM d, yyyy";
    String shortTime = isInvariant ? "HH:mm" : "h:mm\u202ftt";
    String longTime = isInvariant ? "HH:mm:ss" : "h:mm:ss\u202ftt";
    String usual = time instanceof `java.time.LocalDate` ? "d" : time instanceof `java.time.LocalTime` ? "t" : "G";
    String custom = switch (format == null || format.isEmpty() ? usual : format) {
        case "d" -> shortDate;
        case "D" -> longDate;
        case "t" -> shortTime;
        case "T" -> longTime;
        case "g" -> shortDate + " " + shortTime;
        case "G" -> shortDate + " " + longTime;
        case "f" -> longDate + " " + shortTime;
        case "F" -> longDate + " " + longTime;
        case "s" -> "yyyy-MM-ddTHH:mm:ss";
        case "u" -> "yyyy-MM-dd HH:mm:ssZ";
        case "o", "O" -> time instanceof `java.time.LocalDate` ? "yyyy-MM-dd" : "yyyy-MM-ddTHH:mm:ss.fffffff";
        case "r", "R" -> "ddd, dd MMM yyyy HH:mm:ss 'GMT'";
        case "m", "M" -> isInvariant ? "MMMM dd" : "MMMM d";
        case "y", "Y" -> isInvariant ? "yyyy MMMM" : "MMMM yyyy";
        default -> format;
    };
    return `java.time.format.DateTimeFormatter`.ofPattern(`@datePattern`(custom), `java.util.Locale`.US).format(time);
}

// helper: formatDuration
public static String formatDuration(`java.time.Duration` duration, String format) {
    return formatDuration(duration, format, null);
}

public static String formatDuration(`java.time.Duration` duration, String format, `java.util.Locale` culture) {
    if (format == null || format.matches("[ctT]?")) {
        return `@timeText`(duration);
    }
    `java.time.Duration` size = duration.abs();
    String fraction = String.format(`java.util.Locale`.ROOT, "%07d", size.getNano() / 100);
    if (format.equals("g")) {
        String custom = (size.toDays() > 0 ? "d\\:" : "") + "h\\:mm\\:ss";
        return (duration.isNegative() ? "-" : "") + formatDuration(size, custom)
            + ("." + fraction).replaceFirst("\\.?0*$", "");
    }
    return `java.util.regex.Pattern`.compile("([dhmsf])\\1*|'[^']*'|\\\\.|%").matcher(format).replaceAll(found -> {
        String text = found.group();
        if (found.group(1) == null || text.startsWith("f")) {
            return `java.util.regex.Matcher`.quoteReplacement(text.startsWith("f")
                ? fraction.substring(0, text.length())
                : text.replaceAll("^[\\\\'%]|'$", ""));
        }
        long[] parts = {size.toDays(), size.toHoursPart(), size.toMinutesPart(), size.toSecondsPart()};
        return String.format(`java.util.Locale`.ROOT, "%0" + text.length() + "d", parts["dhms".indexOf(text.charAt(0))]);
    });
}

// helper: tryDate
/** Without a format it reads ISO dates, American ones, and times. */
public static `java.time.LocalDateTime` tryDate(String text, String format) {
    String clock = "H:mm[:ss[.SSS]]";
    `java.util.List`<String> patterns = format != null ? `java.util.List`.of(`@datePattern`(format))
        : `java.util.List`.of("uuuu-M-d[['T'][ ]" + clock + "]", "uuuu/M/d[ " + clock + "]", "M/d/uuuu[ " + clock + "]",
            "[MMMM][MMM] d, uuuu", "d [MMMM][MMM] uuuu", clock, "h:mm[:ss] a");
    for (String pattern : text == null ? `java.util.List`.<String>of() : patterns) {
        try {
            var parts = `java.time.format.DateTimeFormatter`.ofPattern(pattern, `java.util.Locale`.US)
                .withResolverStyle(`java.time.format.ResolverStyle`.STRICT)
                .parse(format == null ? text.strip() : text);
            `java.time.LocalDate` date = parts.query(`java.time.temporal.TemporalQueries`.localDate());
            `java.time.LocalTime` time = parts.query(`java.time.temporal.TemporalQueries`.localTime());
            date = date != null ? date : pattern.contains("u") ? `java.time.YearMonth`.from(parts).atDay(1) : `java.time.LocalDate`.now();
            return date.atTime(time != null ? time : `java.time.LocalTime`.MIN);
        } catch (`java.time.DateTimeException` e) {
            continue;
        }
    }
    return null;
}

// helper: parseDate
public static `java.time.LocalDateTime` parseDate(String text, String format) {
    `java.time.LocalDateTime` date = `@tryDate`(text, format);
    if (date == null) {
        throw new `@FormatException`("String '" + text + "' was not recognized as a valid DateTime.");
    }
    return date;
}

// helper: parseDuration
public static `java.time.Duration` parseDuration(String text) {
    `java.util.regex.Matcher` parts = `java.util.regex.Pattern`.compile("(-?)(?:(\\d+)\\.)?([01]?\\d|2[0-3]):([0-5]?\\d)(?::([0-5]?\\d(?:\\.\\d+)?))?")
        .matcher(text.strip());
    if (!parts.matches()) {
        throw new `@FormatException`("String '" + text + "' was not recognized as a valid TimeSpan.");
    }
    return `java.time.Duration`.parse(parts.group(1) + "P" + `java.util.Objects`.toString(parts.group(2), "0") + "DT" + parts.group(3) + "H"
        + parts.group(4) + "M" + `java.util.Objects`.toString(parts.group(5), "0") + "S");
}

// helper: Stopwatch
public static final class Stopwatch {
    private long earlier;
    private Long since;

    public Stopwatch start() {
        since = since != null ? since : System.nanoTime();
        return this;
    }

    public void stop() {
        earlier = elapsed().toNanos();
        since = null;
    }

    public Stopwatch reset() {
        earlier = 0;
        since = null;
        return this;
    }

    public `java.time.Duration` elapsed() {
        return `java.time.Duration`.ofNanos(earlier + (since != null ? System.nanoTime() - since : 0));
    }
}
