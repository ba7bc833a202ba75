import java.util.*;

public class Main {
    static class Ring<T> implements Iterable<T> {
        private final Object[] items;
        private int size;

        Ring(int capacity) {
            items = new Object[capacity];
        }

        class Writer {
            Writer add(T item) {
                items[size++] = item;
                return this;
            }
        }

        public Iterator<T> iterator() {
            return new Iterator<>() {
                private int left = size;

                public boolean hasNext() {
                    return left > 0;
                }

                @SuppressWarnings("unchecked")
                public T next() {
                    return (T) items[--left];
                }
            };
        }
    }

    public static void main(String[] args) throws Exception {
        Ring<Integer> ring = new Ring<>(3);
        ring.new Writer().add(1).add(2);
        String prefix = "#";
        class Printer {
            void print(int item) {
                System.out.println(prefix + item);
            }
        }
        for (int item : ring) {
            new Printer().print(item);
        }
        ring.forEach(new Printer()::print);
        System.out.println(ring.iterator().next());
    }
}
