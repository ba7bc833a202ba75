// helper: stream
public static <T> `java.util.stream.Stream`<T> stream(Iterable<T> items) {
    return `java.util.stream.StreamSupport`.stream(items::spliterator, `java.util.Spliterator`.ORDERED, false);
}

// helper: deferred
/** A query that runs anew each time that it is read. */
public static <T> Iterable<T> deferred(`java.util.function.Supplier`<`java.util.stream.Stream`<T>> query) {
    return () -> query.get().iterator();
}

// helper: once
public static <T> Iterable<T> once(`java.util.stream.Stream`<T> query) {
    return query::iterator;
}

// helper: mapIndexed
public static <T, R> `java.util.stream.Stream`<R> mapIndexed(`java.util.stream.Stream`<T> items, `java.util.function.BiFunction`<T, Integer, R> change) {
    int[] index = {0};
    return items.map(item -> change.apply(item, index[0]++));
}

// helper: filterIndexed
public static <T> `java.util.stream.Stream`<T> filterIndexed(`java.util.stream.Stream`<T> items, `java.util.function.BiPredicate`<T, Integer> test) {
    int[] index = {0};
    return items.filter(item -> test.test(item, index[0]++));
}

// helper: takeWhileIndexed
public static <T> `java.util.stream.Stream`<T> takeWhileIndexed(`java.util.stream.Stream`<T> items, `java.util.function.BiPredicate`<T, Integer> test) {
    int[] index = {0};
    return items.takeWhile(item -> test.test(item, index[0]++));
}

// helper: flatMap
public static <T, U, R> `java.util.stream.Stream`<R> flatMap(`java.util.stream.Stream`<T> items, `java.util.function.Function`<T, `java.util.stream.Stream`<U>> parts, `java.util.function.BiFunction`<T, U, R> result) {
    return items.flatMap(item -> parts.apply(item).map(part -> result.apply(item, part)));
}

// helper: sortedOnce
/** Asks for each key only once, as a random one must be. */
public static <T, K> `java.util.stream.Stream`<T> sortedOnce(`java.util.stream.Stream`<T> items, `java.util.function.Function`<T, K> key, `java.util.Comparator`<? super K> order) {
    return items.map(item -> `@entry`(key.apply(item), item))
        .sorted(`java.util:Map.Entry`.comparingByKey(order))
        .map(`java.util:Map.Entry`::getValue);
}

// helper: reversed
public static <T> `java.util.stream.Stream`<T> reversed(`java.util.stream.Stream`<T> items) {
    `java.util.List`<T> all = new `java.util.ArrayList`<>(items.toList());
    `java.util.Collections`.reverse(all);
    return all.stream();
}

// helper: orSingle
public static <T> `java.util.stream.Stream`<T> orSingle(`java.util.stream.Stream`<T> items, T fallback) {
    `java.util.List`<T> all = items.toList();
    return all.isEmpty() ? `java.util.stream.Stream`.of(fallback) : all.stream();
}

// helper: distinctBy
public static <T, K> `java.util.stream.Stream`<T> distinctBy(`java.util.stream.Stream`<T> items, `java.util.function.Function`<T, K> key, `@Equality`<? super K> equality) {
    `java.util.Set`<K> seen = new `@SlotSet`<>(equality);
    return items.filter(item -> seen.add(key.apply(item)));
}

// helper: contains
public static <T> boolean contains(`java.util.stream.Stream`<T> items, T wanted, `@Equality`<? super T> equality) {
    return items.anyMatch(item -> equality == null ? `@same`(item, wanted) : equality.equals(item, wanted));
}

// helper: sequenceEqual
public static <T> boolean sequenceEqual(`java.util.stream.Stream`<T> first, `java.util.stream.Stream`<T> second, `@Equality`<? super T> equality) {
    `java.util.Iterator`<T> others = second.iterator();
    return first.allMatch(item -> others.hasNext() && `@contains`(`java.util.stream.Stream`.of(item), others.next(), equality))
        && !others.hasNext();
}

// helper: zip
public static <T, U, R> `java.util.stream.Stream`<R> zip(`java.util.stream.Stream`<T> first, `java.util.stream.Stream`<U> second, `java.util.function.BiFunction`<T, U, R> result) {
    `java.util.Iterator`<U> others = second.iterator();
    return first.takeWhile(item -> others.hasNext()).map(item -> result.apply(item, others.next()));
}

// helper: chunks
public static `java.util.stream.Stream`<Object[]> chunks(`java.util.stream.Stream`<?> items, int size) {
    `java.util.Iterator`<?> rest = items.iterator();
    return `java.util.stream.Stream`.generate(() -> {
        `java.util.List`<Object> chunk = new `java.util.ArrayList`<>();
        while (chunk.size() < size && rest.hasNext()) {
            chunk.add(rest.next());
        }
        return chunk.toArray();
    }).takeWhile(chunk -> chunk.length > 0);
}

// helper: Grouping
public static final class Grouping<K, E> extends `java.util.ArrayList`<E> {
    private final K key;

    Grouping(K key) {
        this.key = key;
    }

    public K key() {
        return key;
    }
}

// helper: Lookup
public static final class Lookup<K, E> extends `java.util.AbstractCollection`<`@Grouping`<K, E>> {
    private final `java.util.Map`<K, Grouping<K, E>> groups;

    Lookup(`java.util.Map`<K, Grouping<K, E>> groups) {
        this.groups = groups;
    }

    public `java.util.List`<E> at(K key) {
        return groups.containsKey(key) ? groups.get(key) : `java.util.List`.of();
    }

    public <R> `java.util.stream.Stream`<R> map(`java.util.function.BiFunction`<K, Iterable<E>, R> result) {
        return stream().map(group -> result.apply(group.key(), group));
    }

    @Override
    public int size() {
        return groups.size();
    }

    @Override
    public `java.util.Iterator`<Grouping<K, E>> iterator() {
        return groups.values().iterator();
    }
}

// helper: group
public static <T, K, E> `@Lookup`<K, E> group(`java.util.stream.Stream`<T> items, `java.util.function.Function`<T, K> key, `java.util.function.Function`<T, E> element,
    `@Equality`<? super K> equality) {
    `java.util.Map`<K, `@Grouping`<K, E>> groups = new `@SlotMap`<>(equality);
    items.forEachOrdered(item -> groups.computeIfAbsent(key.apply(item), Grouping::new).add(element.apply(item)));
    return new Lookup<>(groups);
}

// helper: toMap
public static <T, K, V> `java.util.Map`<K, V> toMap(`java.util.stream.Stream`<T> items, `java.util.function.Function`<T, K> key, `java.util.function.Function`<T, V> value,
    `@Equality`<? super K> equality) {
    return `@addAll`(new `@SlotMap`<K, V>(equality), items.map(item -> `@entry`(key.apply(item), value.apply(item))));
}

// helper: groupJoin
public static <T, U, K, R> `java.util.stream.Stream`<R> groupJoin(`java.util.stream.Stream`<T> outer, `java.util.stream.Stream`<U> inner, `java.util.function.Function`<T, K> outerKey, `java.util.function.Function`<U, K> innerKey, `java.util.function.BiFunction`<T, Iterable<U>, R> result) {
    `@Lookup`<K, U> groups = `@group`(inner, innerKey, item -> item, null);
    return outer.map(item -> {
        K key = outerKey.apply(item);
        return result.apply(item, key == null ? `java.util.List`.of() : groups.at(key));
    });
}

// helper: innerJoin
public static <T, U, K, R> `java.util.stream.Stream`<R> innerJoin(`java.util.stream.Stream`<T> outer, `java.util.stream.Stream`<U> inner, `java.util.function.Function`<T, K> outerKey, `java.util.function.Function`<U, K> innerKey, `java.util.function.BiFunction`<T, U, R> result) {
    return `@groupJoin`(outer, inner, outerKey, innerKey,
        (item, matches) -> `@stream`(matches).map(match -> result.apply(item, match)))
        .flatMap(results -> results);
}

// helper: firstOr
public static <T> T firstOr(`java.util.stream.Stream`<T> items, T fallback) {
    `java.util.List`<T> first = items.limit(1).toList();
    return first.isEmpty() ? fallback : first.get(0);
}

// helper: lastOr
public static <T> T lastOr(`java.util.stream.Stream`<T> items, T fallback) {
    return `@fold`(items, fallback, (earlier, item) -> item);
}

// helper: singleOr
public static <T> T singleOr(`java.util.stream.Stream`<T> items, T fallback) {
    `java.util.List`<T> first = items.limit(2).toList();
    return first.isEmpty() ? fallback : `@single`(first.stream(), "matching element");
}

// helper: last
public static <T> T last(`java.util.stream.Stream`<T> items, String what) {
    `java.util.List`<T> all = items.toList();
    if (all.isEmpty()) {
        throw new IllegalStateException("Sequence contains no " + (what.equals("element") ? "elements" : what));
    }
    return all.get(all.size() - 1);
}

// helper: first
public static <T> T first(`java.util.stream.Stream`<T> items, String what) {
    return `@last`(items.limit(1), what);
}

// helper: single
public static <T> T single(`java.util.stream.Stream`<T> items, String what) {
    `java.util.List`<T> first = items.limit(2).toList();
    if (first.size() > 1) {
        throw new IllegalStateException("Sequence contains more than one " + what);
    }
    return `@last`(first.stream(), what);
}

// helper: required
public static <T> T required(`java.util.Optional`<T> result) {
    return result.orElseThrow(() -> new IllegalStateException("Sequence contains no elements"));
}

// helper: reduce
public static <T> T reduce(`java.util.stream.Stream`<T> items, `java.util.function.BinaryOperator`<T> step) {
    return `@required`(items.reduce(step));
}

// helper: fold
public static <T, A> A fold(`java.util.stream.Stream`<T> items, A start, `java.util.function.BiFunction`<A, T, A> step) {
    A result = start;
    for (T item : `@once`(items)) {
        result = step.apply(result, item);
    }
    return result;
}

// helper: least
/** Null if there is nothing but null. */
public static <T> T least(`java.util.stream.Stream`<T> items, `java.util.Comparator`<? super T> order) {
    return items.filter(`java.util.Objects`::nonNull).min(order).orElse(null);
}

// helper: averageOrNull
public static Double averageOrNull(`java.util.stream.Stream`<? extends Number> numbers) {
    double[] all = numbers.filter(`java.util.Objects`::nonNull).mapToDouble(Number::doubleValue).toArray();
    return all.length == 0 ? null : `java.util.Arrays`.stream(all).reduce(0, Double::sum) / all.length;
}

// helper: average
public static double average(`java.util.stream.Stream`<? extends Number> numbers) {
    return `@required`(`java.util.Optional`.ofNullable(`@averageOrNull`(numbers)));
}

// helper: averageDecimal
public static `java.math.BigDecimal` averageDecimal(`java.util.stream.Stream`<`java.math.BigDecimal`> numbers) {
    `java.util.List`<`java.math.BigDecimal`> all = numbers.toList();
    return `@divide`(`@reduce`(all.stream(), `java.math.BigDecimal`::add), `java.math.BigDecimal`.valueOf(all.size()));
}

// helper: filterBy
public static <T, K> `java.util.stream.Stream`<T> filterBy(`java.util.stream.Stream`<T> items, `java.util.function.Predicate`<K> test, `java.util.function.Function`<T, K> key) {
    return items.filter(item -> test.test(key.apply(item)));
}

// helper: sum
/** Throws where Java's own would wrap around. */
public static int sum(`java.util.stream.IntStream` numbers) {
    return numbers.reduce(0, (total, each) -> (int) `@checked`((long) total + each, Integer.MIN_VALUE, Integer.MAX_VALUE));
}

public static long sum(`java.util.stream.LongStream` numbers) {
    return numbers.reduce(0, (total, each) -> `@checkedLong`(Math::addExact, total, each));
}
