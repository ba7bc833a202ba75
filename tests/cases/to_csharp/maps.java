import java.util.*;

public class Main {
    public static void main(String[] args) throws Exception {
        TreeMap<Integer, String> grades = new TreeMap<>(Map.of(50, "C", 70, "B", 90, "A"));
        Map.Entry<Integer, String> none = grades.floorEntry(10);
        System.out.println(none + " " + grades.floorEntry(75).getValue() + grades.ceilingKey(91) + grades.headMap(70, true) + grades.descendingMap());
        grades.tailMap(70).clear();
        System.out.println(grades);
        Map<String, List<Integer>> groups = new LinkedHashMap<>();
        groups.computeIfAbsent("odd", key -> new ArrayList<>()).add(1);
        Map<String, Integer> counts = new TreeMap<>(Comparator.reverseOrder());
        counts.compute("a", (key, old) -> old == null ? 1 : old + 1);
        counts.putIfAbsent("b", 5);
        counts.computeIfPresent("a", (key, old) -> old > 1 ? old : null);
        for (Map.Entry<String, Integer> entry : counts.entrySet()) {
            entry.setValue(entry.getValue() * 2);
        }
        Integer absent = counts.get("z");
        System.out.println(groups + " " + counts + absent + counts.getOrDefault("z", null));
        Map<String, Integer> recent = new LinkedHashMap<>(4, 0.75f, true) {
            @Override
            protected boolean removeEldestEntry(Map.Entry<String, Integer> eldest) {
                return size() > 2;
            }
        };
        recent.put("a", 1);
        recent.put("b", 2);
        recent.get("a");
        recent.put("c", 3);
        System.out.println(recent);
    }
}
