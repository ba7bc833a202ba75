import java.util.*;
import java.util.function.*;

public class Main {
    sealed interface Result<T> {
        record Ok<T>(T value) implements Result<T> {}

        record Failed<T>(String reason) implements Result<T> {}

        static <T> Result<T> of(Supplier<T> work) {
            try {
                return new Ok<>(work.get());
            } catch (RuntimeException e) {
                return new Failed<>(e.getMessage());
            }
        }

        default <R> Result<R> map(Function<T, R> change) {
            return this instanceof Ok<T> ok ? of(() -> change.apply(ok.value())) : new Failed<>(((Failed<T>) this).reason());
        }
    }

    record Pair<A, B>(A first, B second) {
        Pair<B, A> swap() {
            return new Pair<>(second, first);
        }
    }

    record Team(String team, List<String> members, Optional<String> coach) implements Comparable<Team> {
        static final Comparator<Team> ORDER = Comparator.comparing(Team::team).thenComparingInt(each -> each.members().size());

        Team {
            members = List.copyOf(members);
        }

        public int compareTo(Team other) {
            return ORDER.compare(this, other);
        }
    }

    public static void main(String[] args) throws Exception {
        System.out.println(Result.of(() -> 6).map(n -> n / 2.0) + " " + Result.of(() -> Integer.parseInt("x")).map(n -> n + 1));
        List<Pair<String, Number>> pairs = List.of(new Pair<>("a", 1), new Pair<>("b", 2.5));
        System.out.println(pairs.get(1).swap() + " " + pairs.contains(new Pair<String, Number>("a", 1)));
        Team team = new Team("red", List.of("Ann"), Optional.empty());
        System.out.println(team + " " + team.equals(new Team("red", new ArrayList<>(team.members()), Optional.empty())) + team.compareTo(team));
        System.out.println(List.of(Optional.of(1), Optional.empty()));
    }
}
