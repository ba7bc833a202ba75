import java.util.*;
import java.util.function.*;

public class Main {
    interface Event {}

    record Opened(int id) implements Event {}

    static class Bus {
        private final Map<Class<?>, List<Consumer<Object>>> handlers = new LinkedHashMap<>();

        <E extends Event> void on(Class<E> type, Consumer<? super E> handler) {
            handlers.computeIfAbsent(type, key -> new ArrayList<>()).add(event -> handler.accept(type.cast(event)));
        }

        void send(Event event) {
            handlers.getOrDefault(event.getClass(), List.of()).forEach(handler -> handler.accept(event));
        }
    }

    abstract static class Builder<B extends Builder<B>> {
        String name;

        @SuppressWarnings("unchecked")
        B named(String name) {
            this.name = name;
            return (B) this;
        }
    }

    static class Plain extends Builder<Plain> implements Cloneable {
        @Override
        public Plain clone() {
            try {
                return (Plain) super.clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }

    @SuppressWarnings("unchecked")
    static <T extends Comparable<? super T>> T[] sorted(T[] items) {
        T[] copy = Arrays.copyOf(items, items.length);
        Arrays.sort(copy);
        return copy;
    }

    static <K, V extends Comparable<V>> K best(Map<K, V> scores) {
        Map.Entry<K, V> best = null;
        for (var entry : scores.entrySet()) {
            if (best == null || entry.getValue().compareTo(best.getValue()) > 0) {
                best = entry;
            }
        }
        return best.getKey();
    }

    static void fill(List<? super Integer> target) {
        target.add(1);
    }

    public static void main(String[] args) throws Exception {
        Bus bus = new Bus();
        bus.on(Opened.class, opened -> System.out.println(opened.id()));
        bus.send(new Opened(3));
        List<Number> numbers = new ArrayList<>();
        fill(numbers);
        System.out.println(new Plain().named("p").clone().name + Arrays.toString(sorted(new Integer[] {2, 1})) + best(Map.of("a", 1.5)) + numbers);
        Map<String, Object> settings = new LinkedHashMap<>();
        settings.put("port", 80);
        settings.put("hosts", new ArrayList<>(List.of("a")));
        @SuppressWarnings("unchecked")
        List<String> hosts = (List<String>) settings.get("hosts");
        hosts.add("b");
        int port = (Integer) settings.get("port") + (int) settings.get("port");
        System.out.println(settings + " " + port);
    }
}
