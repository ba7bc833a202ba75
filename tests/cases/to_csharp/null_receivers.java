import java.util.*;

public class Main {
    static void attempt(Runnable action) {
        try {
            action.run();
            System.out.println("passed");
        } catch (NullPointerException e) {
            System.out.println("failed");
        }
    }

    public static void main(String[] args) {
        String text = null;
        Object thing = null;
        attempt(() -> System.out.println(text.toString()));
        attempt(() -> System.out.println(text.concat("a")));
        attempt(() -> System.out.println(thing.toString()));
        attempt(() -> System.out.println(thing.hashCode()));
        attempt(() -> System.out.println(thing.equals("a")));
        attempt(() -> System.out.println(Optional.empty().toString()));
        attempt(() -> System.out.println(switch (text) { case "a" -> 1; default -> 2; }));
    }
}
