import java.util.*;
import java.util.stream.*;

public class Main {
    static Optional<Integer> half(int number) {
        return number % 2 == 0 ? Optional.of(number / 2) : Optional.empty();
    }

    public static void main(String[] args) throws Exception {
        Map<String, Integer> ages = Map.of("Ann", 30);
        System.out.println(half(8).flatMap(Main::half).filter(n -> n > 1) + " " + half(3).map(n -> "n" + n));
        System.out.println(Optional.ofNullable(ages.get("Bob")).orElseGet(() -> -1) + " " + half(1).orElse(null));
        System.out.println(Optional.of("Bob").map(ages::get).isPresent() + " " + Optional.of("Ann").map(String::length).get());
        half(5).ifPresentOrElse(System.out::println, () -> System.out.println("odd"));
        try {
            half(1).get();
        } catch (NoSuchElementException e) {
            System.out.println(e);
        }
        System.out.println(Stream.of(1, 2, 4).map(Main::half).flatMap(Optional::stream).collect(Collectors.toList()));
        System.out.println(Stream.of(1, 2, 4).map(Main::half).filter(Optional::isPresent).map(Optional::get).count());
    }
}
