// helper: Tuple
public interface Tuple extends `@Composite` {
    default String describe() {
        return `java.util.Arrays`.stream(items()).map(item -> `@text`(item)).collect(`java.util.stream.Collectors`.joining(", ", "(", ")"));
    }
}

// helper: Composite
/** Is ordered by its items in turn. */
public interface Composite {
    Object[] items();
}

// helper: Tuple2
public record Tuple2<A, B>(A item1, B item2) implements `@Tuple` {
    @Override
    public Object[] items() {
        return new Object[] {item1, item2};
    }

    @Override
    public String toString() {
        return describe();
    }
}

// helper: Tuple3
public record Tuple3<A, B, C>(A item1, B item2, C item3) implements `@Tuple` {
    @Override
    public Object[] items() {
        return new Object[] {item1, item2, item3};
    }

    @Override
    public String toString() {
        return describe();
    }
}

// helper: Tuple4
public record Tuple4<A, B, C, D>(A item1, B item2, C item3, D item4) implements `@Tuple` {
    @Override
    public Object[] items() {
        return new Object[] {item1, item2, item3, item4};
    }

    @Override
    public String toString() {
        return describe();
    }
}

// helper: Tuple5
public record Tuple5<A, B, C, D, E>(A item1, B item2, C item3, D item4, E item5) implements `@Tuple` {
    @Override
    public Object[] items() {
        return new Object[] {item1, item2, item3, item4, item5};
    }

    @Override
    public String toString() {
        return describe();
    }
}

// helper: Tuple6
public record Tuple6<A, B, C, D, E, F>(A item1, B item2, C item3, D item4, E item5, F item6) implements `@Tuple` {
    @Override
    public Object[] items() {
        return new Object[] {item1, item2, item3, item4, item5, item6};
    }

    @Override
    public String toString() {
        return describe();
    }
}

// helper: Tuple7
public record Tuple7<A, B, C, D, E, F, G>(A item1, B item2, C item3, D item4, E item5, F item6,
    G item7) implements `@Tuple` {
    @Override
    public Object[] items() {
        return new Object[] {item1, item2, item3, item4, item5, item6, item7};
    }

    @Override
    public String toString() {
        return describe();
    }
}
