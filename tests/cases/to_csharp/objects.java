import java.util.*;
import java.util.stream.*;

public class Main {
    static String describe(Object value) {
        if (value instanceof Map<?, ?> map) {
            StringBuilder text = new StringBuilder();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                text.append(entry.getKey()).append(':').append(describe(entry.getValue()));
            }
            return text.toString();
        }
        if (value instanceof List) {
            return ((List<?>) value).stream().map(Main::describe).collect(Collectors.joining(";"));
        }
        if (value instanceof Number number && !(value instanceof Integer)) {
            return "number " + number.intValue();
        }
        return value == null ? "nothing" : value.getClass().getSimpleName() + " " + value;
    }

    static String pick(long value) {
        return "long";
    }

    static String pick(Integer value) {
        return "Integer";
    }

    static String pick(Object... values) {
        return "many";
    }

    static class Printer {
        String print(int value) {
            return "int";
        }
    }

    static class WidePrinter extends Printer {
        String print(double value) {
            return "double";
        }
    }

    public static void main(String[] args) throws Exception {
        System.out.println(describe(Map.of("k", Arrays.asList(1, 2.5, "s", 'c', true, null))) + describe(List.of(7L)));
        System.out.println(new WidePrinter().print(1) + Long.valueOf(1).equals(1));
        Object first = List.of(1, 2);
        System.out.println(first.equals(Arrays.asList(1, 2)) + " " + first.hashCode() + " " + Objects.hash("a", 1.5, null));
        System.out.println(pick(1) + pick(Integer.valueOf(1)) + pick("a", "b") + pick('c'));
    }
}
