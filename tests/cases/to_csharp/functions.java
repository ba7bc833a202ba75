import java.util.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.stream.*;

public class Main {
    interface Operation {
        int apply(int left, int right);
    }

    static class ByLength implements Comparator<String> {
        public int compare(String first, String second) {
            return first.length() - second.length();
        }
    }

    public static void main(String[] args) throws Exception {
        Map<String, Operation> operations = Map.of("+", (a, b) -> a + b, "max", Math::max);
        Function<Integer, Function<Integer, Integer>> adder = a -> b -> a + b;
        UnaryOperator<String> trim = String::trim;
        Predicate<String> empty = String::isEmpty;
        Supplier<List<String>> fresh = ArrayList::new;
        List<String> words = fresh.get();
        Stream.of("ccc", "a", "", "bb").filter(empty.negate()).forEach(words::add);
        words.sort(new ByLength().reversed());
        System.out.println(operations.get("max").apply(1, 2) + adder.apply(1).apply(2) + trim.andThen(String::length).apply(" a ") + "" + words);
        Collections.sort(words, new Comparator<String>() {
            @Override
            public int compare(String first, String second) {
                return first.compareTo(second);
            }
        });
        AtomicInteger calls = new AtomicInteger();
        Runnable count = calls::incrementAndGet;
        Thread thread = new Thread(count);
        thread.start();
        thread.join();
        System.out.println(words + " " + calls + words.stream().filter(new HashSet<>(List.of("a"))::contains).count());
    }
}
