import java.util.*;
import java.util.stream.*;

public class Main {
    record Cell(int row, int column) {}

    public static void main(String[] args) throws Exception {
        String[] words = "the quick brown fox jumps over a lazy dog and runs far away from here today".split(" ");
        Map<String, Integer> put = new HashMap<>();
        Map<String, Integer> merged = new HashMap<>();
        for (String word : words) {
            put.put(word, word.length());
            merged.merge(word, 1, Integer::sum);
        }
        System.out.println(put + "\n" + merged + "\n" + new HashMap<>(put).keySet() + "\n" + new HashSet<>(Arrays.asList(words)));
        System.out.println(Arrays.stream(words).collect(Collectors.groupingBy(word -> word.charAt(0), Collectors.counting())));
        Set<Cell> cells = new HashSet<>(List.of(new Cell(3, 1), new Cell(0, 7), new Cell(-2, 2)));
        System.out.println(cells);
        put.values().removeIf(length -> length > 3);
        put.keySet().retainAll(Set.of("a", "dog", "fox"));
        put.put(null, 0);
        System.out.println(put.entrySet());
    }
}
