// helper: AndThen
public static `System.Func`<T, V> AndThen<T, U, V>(`System.Func`<T, U> first, `System.Func`<U, V> second) => value => second(first(value));

public static `System.Func`<A, B, V> AndThen<A, B, U, V>(`System.Func`<A, B, U> first, `System.Func`<U, V> second) => (a, b) => second(first(a, b));

// helper: Compose
public static `System.Func`<T, V> Compose<T, U, V>(`System.Func`<U, V> second, `System.Func`<T, U> first) => value => second(first(value));

// helper: Apply
public static R Apply<T, R>(T value, `System.Func`<T, R> function) => function(value);

// helper: Both
public static `System.Action`<T> Both<T>(`System.Action`<T> first, `System.Action`<T> second) => first + second;

// helper: And
public static `System.Func`<T, bool> And<T>(`System.Func`<T, bool> first, `System.Func`<T, bool> second) => value => first(value) && second(value);

// helper: Or
public static `System.Func`<T, bool> Or<T>(`System.Func`<T, bool> first, `System.Func`<T, bool> second) => value => first(value) || second(value);

// helper: Not
public static `System.Func`<T, bool> Not<T>(`System.Func`<T, bool> test) => value => !test(value);

public static `System.Func`<T, U, bool> Not<T, U>(`System.Func`<T, U, bool> test) => (first, second) => !test(first, second);

// helper: Comparing
public static `System.Comparison`<T> Comparing<T, K>(`System.Func`<T, K> key, `System.Comparison`<K> order = null) =>
    (first, second) => (order ?? `@Compare`)(key(first), key(second));

// helper: Reversed
public static `System.Comparison`<T> Reversed<T>(`System.Comparison`<T> order) => (first, second) => order(second, first);

// helper: Then
public static `System.Comparison`<T> Then<T>(`System.Comparison`<T> order, `System.Comparison`<T> next) =>
    (first, second) => order(first, second) is not 0 and var result ? result : next(first, second);

// helper: ThenBy
public static `System.Comparison`<T> ThenBy<T, K>(`System.Comparison`<T> order, `System.Func`<T, K> key, `System.Comparison`<K> keyOrder = null) =>
    `@Then`(order, `@Comparing`(key, keyOrder));

// helper: NullsFirst
public static `System.Comparison`<T> NullsFirst<T>(`System.Comparison`<T> order) =>
    (first, second) => first == null || second == null ? (second == null).CompareTo(first == null) : order(first, second);

// helper: NullsLast
public static `System.Comparison`<T> NullsLast<T>(`System.Comparison`<T> order) => `@Reversed`(`@NullsFirst`(`@Reversed`(order)));

// helper: ByKey
public static `System.Comparison`<`System.Collections.Generic.KeyValuePair`<K, V>> ByKey<K, V>(`System.Comparison`<K> order = null) =>
    `@Comparing`((`System.Collections.Generic.KeyValuePair`<K, V> entry) => entry.Key, order);

// helper: ByValue
public static `System.Comparison`<`System.Collections.Generic.KeyValuePair`<K, V>> ByValue<K, V>(`System.Comparison`<V> order = null) =>
    `@Comparing`((`System.Collections.Generic.KeyValuePair`<K, V> entry) => entry.Value, order);

// helper: MaxBy
public static `System.Func`<T, T, T> MaxBy<T>(`System.Comparison`<T> order) => (first, second) => order(first, second) >= 0 ? first : second;

// helper: MinBy
public static `System.Func`<T, T, T> MinBy<T>(`System.Comparison`<T> order) => (first, second) => order(first, second) <= 0 ? first : second;

// helper: CompareWith
public static int CompareWith<T>(T first, T second, `System.Comparison`<T> order) => `@AreSame`(first, second) ? 0 : order(first, second);

// helper: BothHold
public static `System.Func`<T, U, bool> BothHold<T, U>(`System.Func`<T, U, bool> first, `System.Func`<T, U, bool> second) => (a, b) => first(a, b) && second(a, b);

// helper: IsEqualTo
public static `System.Func`<T, bool> IsEqualTo<T>(T target) => value => `@AreEqual`(target, value);
