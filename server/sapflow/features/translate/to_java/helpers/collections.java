// helper: Identity
public record Identity(Object value) {
    @Override
    public boolean equals(Object object) {
        return object instanceof Identity other && value == other.value;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(value);
    }
}

// helper: key
/** What stands for a value in a test of equality: 1.0 and 1.00 are one decimal, and a collection equals only itself. */
public static Object key(Object value) {
    if (value instanceof `java.util.Collection` || value instanceof `java.util.Map`) {
        return new `@Identity`(value);
    }
    if (value instanceof `@Composite` tuple) {
        return `java.util.Arrays`.stream(tuple.items()).map(item -> key(item)).toList();
    }
    if (value instanceof `java.util:Map.Entry`<?, ?> pair) {
        return `java.util.Arrays`.asList(key(pair.getKey()), key(pair.getValue()));
    }
    return value instanceof `java.math.BigDecimal` number ? number.stripTrailingZeros() : value;
}

// helper: removeSame
public static boolean removeSame(`java.util.Collection`<?> items, Object item) {
    if (items instanceof `java.util.List`<?> list) {
        int index = `@findIndex`(list, 0, each -> `@same`(each, item));
        return index >= 0 && list.remove(index) != null;
    }
    return items.remove(item);
}

// helper: same
public static boolean same(Object first, Object second) {
    return `java.util.Objects`.equals(`@key`(first), `@key`(second));
}

// helper: Equality
public interface Equality<T> {
    boolean equals(T first, T second);

    int hashCode(T value);

    static <T> Equality<T> natural() {
        return new Equality<>() {
            @Override
            public boolean equals(T first, T second) {
                return `@same`(first, second);
            }

            @Override
            public int hashCode(T value) {
                return `java.util.Objects`.hashCode(`@key`(value));
            }
        };
    }
}

// helper: compare
/** .NET's default order: null first, and strings as a dictionary has them. */
@SuppressWarnings("unchecked")
public static int compare(Object first, Object second) {
    if (first == null || second == null) {
        return Boolean.compare(first != null, second != null);
    }
    if (first instanceof String text) {
        return `@collate`(text, (String) second, false);
    }
    if (first instanceof `@Composite` tuple) {
        return `java.util.Arrays`.compare(tuple.items(), ((`@Composite`) second).items(), (left, right) -> compare(left, right));
    }
    int order = ((Comparable<Object>) first).compareTo(second);
    return first instanceof Enum || first instanceof `java.time.temporal.Temporal` ? Integer.signum(order) : order;
}

// helper: ordering
public static <T> `java.util.Comparator`<T> ordering() {
    return (first, second) -> `@compare`(first, second);
}

// helper: sort
/** .NET's introspective sort, which is not stable: it decides where equal elements end up. */
public static <T> void sort(`java.util.List`<T> items, `java.util.Comparator`<? super T> order) {
    sort(items, order, 2 * (32 - Integer.numberOfLeadingZeros(items.size())));
}

private static <T> void sort(`java.util.List`<T> items, `java.util.Comparator`<? super T> order, int depth) {
    for (int size = items.size(); size > 1; depth--) {
        if (size > 3 && (size <= 16 || depth == 0)) {
            `java.util.List`<T> sorted = new `java.util.ArrayList`<>(items.subList(0, size));
            sorted.sort(order);
            `java.util.Collections`.copy(items, sorted);
            return;
        }
        int last = size - 1;
        int middle = size == 2 ? 0 : last / 2;
        for (int[] pair : new int[][] {{0, middle}, {0, last}, {middle, last}}) {
            if (pair[0] != pair[1] && order.compare(items.get(pair[0]), items.get(pair[1])) > 0) {
                `java.util.Collections`.swap(items, pair[0], pair[1]);
            }
            if (size == 2 && pair[1] == last) {
                return;
            }
        }
        if (size == 3) {
            return;
        }
        T pivot = items.get(middle);
        `java.util.Collections`.swap(items, middle, last - 1);
        int left = 0;
        for (int right = last - 1; left < right;) {
            do {
                left++;
            } while (order.compare(items.get(left), pivot) < 0);
            do {
                right--;
            } while (order.compare(pivot, items.get(right)) < 0);
            if (left < right) {
                `java.util.Collections`.swap(items, left, right);
            }
        }
        `java.util.Collections`.swap(items, left, last - 1);
        sort(items.subList(left + 1, size), order, depth - 1);
        size = left;
    }
}

// helper: sortTogether
public static <K, V> void sortTogether(`java.util.List`<K> keys, `java.util.List`<V> values, `java.util.Comparator`<? super K> order) {
    `java.util.List`<`java.util:Map.Entry`<K, V>> pairs = new `java.util.ArrayList`<>(`@zip`(keys.stream(), values.stream(),
        (key, value) -> `@entry`(key, value))
        .toList());
    `@sort`(pairs, `java.util:Map.Entry`.comparingByKey(order));
    for (int index = 0; index < pairs.size(); index++) {
        keys.set(index, pairs.get(index).getKey());
        values.set(index, pairs.get(index).getValue());
    }
}

// helper: findIndex
public static <T> int findIndex(`java.util.List`<T> items, int start, `java.util.function.Predicate`<? super T> test) {
    return `java.util.stream.IntStream`.range(start, items.size()).filter(index -> test.test(items.get(index))).findFirst().orElse(-1);
}

// helper: findLastIndex
public static <T> int findLastIndex(`java.util.List`<T> items, `java.util.function.Predicate`<? super T> test) {
    int index = items.size() - 1;
    while (index >= 0 && !test.test(items.get(index))) {
        index--;
    }
    return index;
}

// helper: removeAll
public static <T> int removeAll(`java.util.Collection`<T> items, `java.util.function.Predicate`<? super T> test) {
    int before = items.size();
    items.removeIf(test);
    return before - items.size();
}

// helper: notEmpty
public static <C extends `java.util.Collection`<?>> C notEmpty(C items, String kind) {
    if (items.isEmpty()) {
        throw new IllegalStateException(kind + " empty.");
    }
    return items;
}

// helper: setOf
public static <T> `java.util.Set`<T> setOf(`java.util.stream.Stream`<T> items, `@Equality`<? super T> equality) {
    `java.util.Set`<T> set = new `@SlotSet`<>(equality);
    items.forEachOrdered(set::add);
    return set;
}

// helper: sortedSetOf
public static <T> `java.util.NavigableSet`<T> sortedSetOf(`java.util.stream.Stream`<T> items, `java.util.Comparator`<? super T> order) {
    return items.collect(`java.util.stream.Collectors`.toCollection(() -> new `java.util.TreeSet`<>(order)));
}

// helper: shared
/** Those of the set's elements that are among {@code others}, by the set's own idea of equality. */
public static <T> `java.util.Set`<T> shared(`java.util.Set`<T> set, `java.util.stream.Stream`<T> others) {
    `java.util.Set`<T> given = set instanceof `java.util.NavigableSet`<T> sorted ? new `java.util.TreeSet`<>(sorted.comparator())
        : set instanceof `@SlotSet`<T> slots ? new `@SlotSet`<>(slots.equality) : new `java.util.HashSet`<>();
    others.forEach(given::add);
    return set.stream().filter(given::contains).collect(`java.util.stream.Collectors`.toSet());
}

// helper: compareSets
/** 0 if they are equal, -1 or 1 if the set is a proper subset or superset, and otherwise 2. */
public static <T> int compareSets(`java.util.Set`<T> set, `java.util.stream.Stream`<T> others) {
    `java.util.List`<T> items = others.toList();
    boolean isSubset = `@shared`(set, items.stream()).size() == set.size();
    return set.containsAll(items) ? (isSubset ? 0 : 1) : (isSubset ? -1 : 2);
}

// helper: toggle
public static <T> void toggle(`java.util.Set`<T> set, `java.util.stream.Stream`<T> others) {
    `java.util.Map`<Boolean, `java.util.List`<T>> byPresence = others.collect(`java.util.stream.Collectors`.partitioningBy(set::contains));
    set.addAll(byPresence.get(false));
    byPresence.get(true).forEach(set::remove);
}

// helper: Enumerator
/** As an Iterator it must be asked {@code hasNext} once for each element, as a for loop does. */
public interface Enumerator<T> extends `java.util.Iterator`<T>, `@Disposable` {
    boolean moveNext();

    T current();

    @Override
    default boolean hasNext() {
        return moveNext();
    }

    @Override
    default T next() {
        return current();
    }

    @Override
    default void close() {
    }

    static <T> Enumerator<T> of(`java.util.Iterator`<T> source) {
        return new Enumerator<>() {
            private T current;

            @Override
            public boolean moveNext() {
                boolean hasNext = source.hasNext();
                current = hasNext ? source.next() : current;
                return hasNext;
            }

            @Override
            public T current() {
                return current;
            }
        };
    }
}

// helper: remaining
public static <T> Iterable<T> remaining(`java.util.Iterator`<T> iterator) {
    return () -> iterator;
}

// helper: Heap
/** .NET's priority queue. Having four children to a node decides the order of equal priorities. */
public static final class Heap<E, P> {
    private final `java.util.List`<`java.util:Map.Entry`<E, P>> nodes = new `java.util.ArrayList`<>();
    private final `java.util.Comparator`<`java.util:Map.Entry`<E, P>> order;

    public Heap(`java.util.Comparator`<? super P> order) {
        this.order = `java.util:Map.Entry`.comparingByValue(order);
    }

    public int size() {
        return nodes.size();
    }

    public void clear() {
        nodes.clear();
    }

    public void add(E element, P priority) {
        nodes.add(`@entry`(element, priority));
        for (int index = size() - 1; index > 0 && isBefore(index, (index - 1) / 4); index = (index - 1) / 4) {
            `java.util.Collections`.swap(nodes, index, (index - 1) / 4);
        }
    }

    public `java.util:Map.Entry`<E, P> peek() {
        return `@notEmpty`(nodes, "Queue").get(0);
    }

    public `java.util:Map.Entry`<E, P> remove() {
        `java.util:Map.Entry`<E, P> first = peek();
        `java.util.Collections`.swap(nodes, 0, size() - 1);
        nodes.remove(size() - 1);
        for (int index = 0; 4 * index + 1 < size();) {
            int least = 4 * index + 1;
            for (int child = least + 1; child < Math.min(4 * index + 5, size()); child++) {
                least = isBefore(child, least) ? child : least;
            }
            if (!isBefore(least, index)) {
                break;
            }
            `java.util.Collections`.swap(nodes, index, least);
            index = least;
        }
        return first;
    }

    private boolean isBefore(int first, int second) {
        return order.compare(nodes.get(first), nodes.get(second)) < 0;
    }
}

// helper: Link
public static final class Link<E> {
    public E value;
    public Link<E> previous;
    public Link<E> next;

    public Link(E value) {
        this.value = value;
    }
}

// helper: Chain
/** A linked list that shows its links. */
public static final class Chain<E> extends `java.util.AbstractCollection`<E> {
    private `@Link`<E> first;
    private `@Link`<E> last;
    private int size;

    public Link<E> first() {
        return first;
    }

    public Link<E> last() {
        return last;
    }

    public Link<E> addFirst(Link<E> link) {
        return insert(null, link, first);
    }

    public Link<E> addLast(Link<E> link) {
        return insert(last, link, null);
    }

    public Link<E> addBefore(Link<E> next, Link<E> link) {
        return insert(next.previous, link, next);
    }

    public Link<E> addAfter(Link<E> previous, Link<E> link) {
        return insert(previous, link, previous.next);
    }

    public Link<E> find(Object value) {
        return links().filter(link -> `java.util.Objects`.equals(link.value, value)).findFirst().orElse(null);
    }

    public void unlink(Link<E> link) {
        if (link == null) {
            throw new IllegalStateException("The LinkedList is empty.");
        }
        connect(link.previous, link.next);
        link.previous = link.next = null;
        size--;
    }

    @Override
    public boolean add(E value) {
        return addLast(new Link<>(value)) != null;
    }

    @Override
    public boolean remove(Object value) {
        Link<E> link = find(value);
        if (link != null) {
            unlink(link);
        }
        return link != null;
    }

    @Override
    public void clear() {
        connect(null, null);
        size = 0;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public `java.util.Iterator`<E> iterator() {
        return links().map(link -> link.value).iterator();
    }

    private `java.util.stream.Stream`<Link<E>> links() {
        return `java.util.stream.Stream`.iterate(first, `java.util.Objects`::nonNull, link -> link.next);
    }

    private Link<E> insert(Link<E> previous, Link<E> link, Link<E> next) {
        connect(previous, link);
        connect(link, next);
        size++;
        return link;
    }

    private void connect(Link<E> previous, Link<E> next) {
        if (previous == null) {
            first = next;
        } else {
            previous.next = next;
        }
        if (next == null) {
            last = previous;
        } else {
            next.previous = previous;
        }
    }
}

// helper: spliced
/** A copy in which {@code added} replace {@code count} items. */
public static <T> `java.util.List`<T> spliced(`java.util.List`<T> items, int start, int count, `java.util.stream.Stream`<T> added) {
    `java.util.List`<T> copy = new `java.util.ArrayList`<>(items);
    copy.subList(start, start + count).clear();
    copy.addAll(start, added.toList());
    return `java.util.Collections`.unmodifiableList(copy);
}
