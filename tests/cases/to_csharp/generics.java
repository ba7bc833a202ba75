import java.util.*;
import java.util.function.*;

public class Main {
    interface Shape {
        double area();
    }

    record Square(double side) implements Shape {
        public double area() {
            return side * side;
        }
    }

    static class Box<T extends Comparable<T>> {
        private static int made;
        private Node<T> head;

        private static class Node<E> {
            private E value;
        }

        static <T extends Comparable<T>> Box<T> of(T value) {
            Box<T> box = new Box<>();
            box.head = new Node<>();
            box.head.value = value;
            made++;
            return box;
        }

        T above(T limit) {
            return head.value.compareTo(limit) > 0 ? head.value : null;
        }

        <R> List<R> map(Function<? super T, ? extends R> change) {
            return List.of(change.apply(head.value));
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Box<?> box && box.head.value.equals(head.value);
        }
    }

    static double total(List<? extends Shape> shapes) {
        return shapes.stream().mapToDouble(Shape::area).sum();
    }

    static <N extends Number> double twice(N number) {
        return number.doubleValue() * 2;
    }

    public static void main(String[] args) throws Exception {
        Box<Integer> box = Box.of(3);
        System.out.println(box.above(5) + " " + Box.of("b").above("a") + Box.made + box.map(n -> n + 0.5) + box.equals(Box.of(3)));
        List<Square> squares = List.of(new Square(2));
        List<Shape> shapes = new ArrayList<>(squares);
        System.out.println(total(squares) + total(shapes) + twice(2) + twice(0.25));
    }
}
