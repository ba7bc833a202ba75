import java.time.*;
import java.util.*;
import java.util.stream.*;

public class Main {
    static class Cache<K, V> {
        private final Map<K, V> entries = new HashMap<>();

        V find(K key) {
            return entries.get(key);
        }
    }

    static class Link {
        String label;
        LocalDate due;
        Link next;
    }

    public static void main(String[] args) throws Exception {
        System.out.println(new Cache<String, Integer>().find("none"));
        List<Integer> gaps = Arrays.asList(1, null, 3);
        System.out.println(gaps + " " + gaps.stream().filter(Objects::nonNull).mapToInt(Integer::intValue).sum());
        Map<String, Long> counts = Stream.of("a", "a").collect(Collectors.groupingBy(word -> word, Collectors.counting()));
        Map<Integer, Integer> squares = IntStream.range(1, 3).boxed().collect(Collectors.toMap(n -> n, n -> n * n));
        int sum = 0;
        for (int square : squares.values()) {
            sum += square;
        }
        System.out.println(counts + " " + sum + squares.merge(1, 5, Integer::sum) + Collections.max(squares.keySet()));
        Link link = new Link();
        link.label += "x";
        System.out.println(link.label + link.due + link.next);
        Map<String, String> parents = new HashMap<>();
        System.out.println(parents.get(parents.get("root")) + Map.of("a", "b").containsKey("c"));
    }
}
