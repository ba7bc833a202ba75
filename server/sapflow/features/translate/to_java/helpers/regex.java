// helper: Group
public static class Group {
    private final String value;
    private final int index;

    Group(`java.util.regex.MatchResult` result, int number) {
        value = result == null || number < 0 ? null : result.group(number);
        index = value == null ? 0 : result.start(number);
    }

    public boolean success() {
        return value != null;
    }

    public String value() {
        return success() ? value : "";
    }

    public int index() {
        return index;
    }

    @Override
    public String toString() {
        return value();
    }
}

// helper: Match
public static final class Match extends `@Group` {
    private final `@Regex` regex;
    private final String input;
    private final `java.util.regex.MatchResult` result;

    Match(Regex regex, String input, `java.util.regex.MatchResult` result) {
        super(result, 0);
        this.regex = regex;
        this.input = input;
        this.result = result;
    }

    public Group group(int number) {
        return group(String.valueOf(number));
    }

    public Group group(String name) {
        return new Group(result, regex.groups.getOrDefault(name, -1));
    }

    public int groupCount() {
        return success() ? result.groupCount() + 1 : 1;
    }

    public Match next() {
        return success() ? regex.match(input, result.end() + (value().isEmpty() ? 1 : 0)) : this;
    }
}

// helper: Regex
/** A pattern in .NET's syntax, which numbers named groups last and lets brackets and braces stand for themselves. */
public static final class Regex {
    private static final `java.util.regex.Pattern` SYNTAX = `java.util.regex.Pattern`.compile(
        "\\\\k<(\\w+)>|\\\\[pP]\\{\\w+\\}|\\\\.|(\\[\\^?\\]?(?:\\\\.|[^\\]])*\\])|\\(\\?<(\\w+)>|(\\()(?!\\?)|\\{\\d+,?\\d*\\}|(\\{)");

    // Java's number for each of .NET's names and numbers.
    private final `java.util.Map`<String, Integer> groups = new `java.util.LinkedHashMap`<>();
    private final String source;
    private final `java.util.regex.Pattern` pattern;

    public Regex(String source, int options) {
        this.source = source;
        `java.util.List`<String> names = new `java.util.ArrayList`<>(`java.util.List`.of(""));
        String rewritten = SYNTAX.matcher(source)
            .replaceAll(found -> `java.util.regex.Matcher`.quoteReplacement(rewritten(found, names)));
        `java.util.stream.IntStream`.range(0, names.size()).boxed().sorted(`java.util.Comparator`.comparing(index -> !names.get(index).isEmpty()))
            .forEachOrdered(index -> groups.put(String.valueOf(groups.size()), index));
        names.stream().filter(name -> !name.isEmpty()).forEach(name -> groups.put(name, names.indexOf(name)));
        pattern = `java.util.regex.Pattern`.compile(rewritten, options | `java.util.regex.Pattern`.UNICODE_CHARACTER_CLASS | `java.util.regex.Pattern`.UNIX_LINES);
    }

    private static String rewritten(`java.util.regex.MatchResult` found, `java.util.List`<String> names) {
        if (found.group(3) != null || found.group(4) != null) {
            names.add(`java.util.Objects`.toString(found.group(3), ""));
            return "(";
        }
        if (found.group(2) != null) {
            return "["
                + found.group(2)
                    .substring(1)
                    .replaceAll("(\\\\.)|(?=[\\[& #])", "$1\0")
                    .replaceAll("(\\\\.)\0", "$1")
                    .replace('\0', '\\');
        }
        return found.group(1) != null
            ? "(?:\\" + names.indexOf(found.group(1)) + ")"
            : found.group(5) != null
            ? "\\{"
            : found.group();
    }

    public boolean isMatch(String input) {
        return pattern.matcher(input).find();
    }

    public `@Match` match(String input, int start) {
        `java.util.regex.Matcher` matcher = pattern.matcher(input);
        return new Match(this, input, start <= input.length() && matcher.find(start) ? matcher : null);
    }

    public `java.util.List`<Match> matches(String input) {
        return pattern.matcher(input).results().map(result -> new Match(this, input, result)).toList();
    }

    public String replaceEach(String input, `java.util.function.Function`<Match, String> replacement) {
        return pattern.matcher(input)
            .replaceAll(result -> `java.util.regex.Matcher`.quoteReplacement(`java.util.Objects`.toString(replacement.apply(new Match(this, input,
                result)),
                "")));
    }

    public String replace(String input, String replacement) {
        `java.util.regex.Pattern` reference = `java.util.regex.Pattern`.compile("\\$(\\d+|\\{\\w+\\}|[$&])");
        return replaceEach(input, match -> reference.matcher(replacement).replaceAll(found -> {
            String name = found.group(1).replaceAll("[{}]", "").replace("&", "0");
            return `java.util.regex.Matcher`.quoteReplacement(groups.containsKey(name)
                ? match.group(name).value()
                : name.equals("$")
                ? name
                : found.group());
        }));
    }

    public String[] split(String input) {
        `java.util.List`<String> parts = new `java.util.ArrayList`<>();
        int start = 0;
        for (Match match : matches(input)) {
            parts.add(input.substring(start, match.index()));
            `java.util.stream.IntStream`.range(1, match.groupCount())
                .mapToObj(match::group)
                .filter(Group::success)
                .forEach(group -> parts.add(group.value()));
            start = match.index() + match.value().length();
        }
        parts.add(input.substring(start));
        return parts.toArray(String[]::new);
    }

    @Override
    public String toString() {
        return source;
    }
}

// helper: escapeRegex
public static String escapeRegex(String text) {
    return text.replaceAll("[\\\\*+?|{\\[()^$.# ]", "\\\\$0")
        .replace("\n", "\\n")
        .replace("\r", "\\r")
        .replace("\t", "\\t");
}
