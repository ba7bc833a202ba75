import java.util.*;

public class Main {
    interface Named {
        String name();

        default String greeting() {
            return "I am " + name();
        }
    }

    interface Loud extends Named {
        default String greeting() {
            return Named.super.greeting() + "!";
        }
    }

    interface Visitor<R> {
        R visit(Named named);

        Named copy();
    }

    abstract static class Animal implements Named, Comparable<Animal> {
        public int compareTo(Animal other) {
            return name().compareTo(other.name());
        }
    }

    static class Cat extends Animal {
        public String name() {
            return "cat";
        }

        @Override
        public String greeting() {
            return "meow, " + super.greeting();
        }
    }

    record Robot(String name) implements Loud {}

    static class Length implements Visitor<Integer> {
        public Integer visit(Named named) {
            return named.name().length();
        }

        public Robot copy() {
            return new Robot("copy");
        }
    }

    public static void main(String[] args) throws Exception {
        Named lambda = () -> "lambda";
        for (Named each : List.of(new Cat(), new Robot("R2"), lambda)) {
            System.out.println(each.greeting() + new Length().visit(each));
        }
        System.out.println(new Length().copy().greeting() + new Cat().compareTo(new Cat()));
    }
}
