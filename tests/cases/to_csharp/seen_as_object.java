import java.nio.file.Path;
import java.util.*;

public class Main {
    static String kind(String text) { return "text"; }

    static String kind(Path path) { return "path"; }

    static String kind(Number number) { return "number"; }

    static String kind(Object value) {
        return value instanceof Set ? "set"
            : value instanceof Collection ? "collection"
            : value instanceof CharSequence ? "characters" : "object";
    }

    public static void main(String[] args) {
        Map<String, Integer> counts = new TreeMap<>(Map.of("a", 1, "b", 2));
        Map<String, Object> anyValues = (Map<String, Object>) (Object) counts;
        anyValues.put("c", 3);
        anyValues.put("b", 5);
        anyValues.remove("a");
        counts.put("d", 4);
        System.out.println(counts + " " + anyValues);

        Set<Integer> numbers = new TreeSet<>(List.of(30, 1));
        Set<Object> anyItems = (Set<Object>) (Object) numbers;
        anyItems.add(7);
        anyItems.remove(30);
        System.out.println(numbers + " " + anyItems);

        System.out.println(kind("a") + kind(Path.of("a")) + kind(1) + kind(new StringBuilder()));
        System.out.println(kind(counts.entrySet()) + kind(counts.values()));
        System.out.println(new StringBuilder("a").equals(new StringBuilder("a")));
    }
}
