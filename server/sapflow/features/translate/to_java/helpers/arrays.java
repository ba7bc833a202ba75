// helper: view
/** An array of primitives as a list. */
public static <T> `java.util.List`<T> view(Object array, Class<T> box) {
    class View extends `java.util.AbstractList`<T> implements `java.util.RandomAccess` {
        @Override
        public T get(int index) {
            return box.cast(`java.lang.reflect.Array`.get(array, index));
        }

        @Override
        public T set(int index, T value) {
            T earlier = get(index);
            `java.lang.reflect.Array`.set(array, index, value);
            return earlier;
        }

        @Override
        public int size() {
            return `java.lang.reflect.Array`.getLength(array);
        }
    }
    return new View();
}

// helper: copyInto
public static void copyInto(Object source, Object target) {
    for (int index = 0; index < `java.lang.reflect.Array`.getLength(source); index++) {
        if (`java.lang.reflect.Array`.get(source, index) != null) {
            `java.lang.reflect.Array`.set(target, index, `java.lang.reflect.Array`.get(source, index));
        }
    }
}

// helper: retyped
/** The array itself if it has that type, or else a copy that does. */
public static <A> A retyped(Object array, Class<A> type) {
    if (array == null || type.isInstance(array)) {
        return type.cast(array);
    }
    A copy = type.cast(`java.lang.reflect.Array`.newInstance(type.getComponentType(), `java.lang.reflect.Array`.getLength(array)));
    `@copyInto`(array, copy);
    return copy;
}

// helper: filled
/** Gives a value to each element that has none, as an array of structs has in C#. */
public static <T> T[] filled(T[] array, `java.util.function.Supplier`<?> value) {
    for (int index = 0; index < array.length; index++) {
        if (array[index] instanceof Object[] row) {
            filled(row, value);
        } else if (array[index] == null) {
            `java.lang.reflect.Array`.set(array, index, value.get());
        }
    }
    return array;
}

// helper: lengthOf
public static int lengthOf(Object grid, int dimension) {
    int length = `java.lang.reflect.Array`.getLength(grid);
    return dimension == 0 || length == 0 ? length : lengthOf(`java.lang.reflect.Array`.get(grid, 0), dimension - 1);
}

// helper: cells
public static <T> `java.util.List`<T> cells(Object grid, int rank, Class<T> box) {
    if (rank == 1) {
        return `@view`(grid, box);
    }
    return `java.util.Arrays`.stream((Object[]) grid).flatMap(row -> cells(row, rank - 1, box).stream()).toList();
}

// helper: copyOfGrid
@SuppressWarnings("unchecked")
public static <A> A copyOfGrid(A grid, int rank) {
    A copy = (A) `java.lang.reflect.Array`.newInstance(grid.getClass().getComponentType(), `java.lang.reflect.Array`.getLength(grid));
    for (int index = 0; index < `java.lang.reflect.Array`.getLength(grid); index++) {
        `java.lang.reflect.Array`.set(copy, index, rank == 1 ? `java.lang.reflect.Array`.get(grid, index) : copyOfGrid(`java.lang.reflect.Array`.get(grid, index), rank - 1));
    }
    return copy;
}

// helper: bits
public static boolean[] bits(int count, boolean value) {
    boolean[] bits = new boolean[count];
    `java.util.Arrays`.fill(bits, value);
    return bits;
}
