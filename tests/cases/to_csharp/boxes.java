import java.util.*;
import java.util.stream.*;

public class Main {
    static class Slot<T> {
        T value;
    }

    static class Ring<T> {
        T[] items = (T[]) new Object[2];

        T at(int index) { return items[index]; }
    }

    static class Cache<V> {
        final Map<String, V> values = new HashMap<>();

        void show(String key) { System.out.println("cached " + values.get(key)); }
    }

    record Reading(double value) {}

    public static void main(String[] args) {
        Map<String, Integer> ages = new HashMap<>(Map.of("ann", 30));
        List<Integer> found = new ArrayList<>();
        found.add(ages.get("ann"));
        found.add(ages.get("bob"));
        System.out.println(found + " " + Stream.of("ann", "bob").map(ages::get).toList());
        Deque<Integer> queue = new ArrayDeque<>(List.of(4));
        int front = queue.peek(), age = ages.get("ann");
        System.out.println(front + age);

        System.out.println(new Slot<Boolean>().value + " " + new Ring<Character>().at(1));
        new Cache<Float>().show("a");
        Short[] unfilled = new Short[2];
        System.out.println(Arrays.toString(unfilled));

        Long large = 1000L, alsoLarge = 1000L, small = 5L, alsoSmall = Long.valueOf(5), same = large;
        System.out.println((large == alsoLarge) + " " + (small == alsoSmall) + " " + (same != large));

        Double zero = 0.0, nothing = Double.NaN;
        System.out.println(zero.equals(-0.0) + " " + nothing.equals(0 / zero) + " " + nothing.hashCode());
        System.out.println(List.of(0.0).contains(-0.0) + " " + new Reading(0.0).equals(new Reading(-0.0)));
        double[] numbers = {0.0, Double.NaN, -0.0, -1};
        Arrays.sort(numbers);
        System.out.println(Arrays.toString(numbers) + Integer.valueOf(97).equals('a'));
    }
}
