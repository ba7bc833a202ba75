import java.util.*;
import java.util.function.*;

public class Main {
    static int log(String text) {
        System.out.println(text);
        return 1;
    }

    static class Base {
        static int loaded = log("base loaded");
        static int count;
        int first = ++count;
    }

    static class Derived extends Base {
        static int alsoLoaded = log("derived loaded");
        int second = ++count;
    }

    static class Single {
        static final Single INSTANCE = new Single();

        Single() { log("made"); }

        static void use() { log("used"); }
    }

    public static void main(String[] args) {
        Derived derived = new Derived();
        System.out.println(derived.first + " " + derived.second);
        Single.use();

        List<Integer> items = new ArrayList<>(List.of(1, 2));
        System.out.println("from " + items + " take " + items.remove(0));

        List<String> letters = new ArrayList<>(List.of("a", "b", "c"));
        for (String letter : letters) {
            if (letter.equals("b")) letters.remove(letter);
        }
        System.out.println(letters);

        String word = "a";
        Supplier<Integer> length = word::length;
        word = "longer";
        System.out.println(length.get() + word);

        try {
            for (int item : items) {
                items.set(0, item);
                items.add(item);
            }
        } catch (ConcurrentModificationException e) {
            System.out.println("changed " + items);
        }
    }
}
