// helper: entry
public static <K, V> `java.util:Map.Entry`<K, V> entry(K key, V value) {
    return new `java.util.AbstractMap`.SimpleImmutableEntry<>(key, value);
}

// helper: entries
/** Copies, which do not change with the map. */
public static <K, V> `java.util.stream.Stream`<`java.util:Map.Entry`<K, V>> entries(`java.util.Map`<K, V> map) {
    return map.entrySet().stream().map(each -> `@entry`(each.getKey(), each.getValue()));
}

// helper: lookUp
public static <K, V> V lookUp(`java.util.Map`<K, V> map, K key) {
    V value = map.get(key);
    if (value == null && !map.containsKey(key)) {
        throw new `@KeyNotFoundException`("The given key '" + key + "' was not present in the dictionary.");
    }
    return value;
}

// helper: tryAdd
public static <K, V> boolean tryAdd(`java.util.Map`<K, V> map, K key, V value) {
    boolean isNew = !map.containsKey(key);
    if (isNew) {
        map.put(key, value);
    }
    return isNew;
}

// helper: add
public static <K, V> void add(`java.util.Map`<K, V> map, K key, V value) {
    if (!`@tryAdd`(map, key, value)) {
        throw new IllegalArgumentException("An item with the same key has already been added. Key: " + key);
    }
}

// helper: addAll
public static <K, V, M extends `java.util.Map`<K, V>> M addAll(M map, `java.util.stream.Stream`<`java.util:Map.Entry`<K, V>> entries) {
    entries.forEachOrdered(each -> `@add`(map, each.getKey(), each.getValue()));
    return map;
}

// helper: SlotMap
/** .NET's dictionary: a new key takes the place of the one last removed, and equality can be chosen. */
public static final class SlotMap<K, V> extends `java.util.AbstractMap`<K, V> {
    private record Key<K>(K value, `@Equality`<? super K> equality) {
        @Override
        @SuppressWarnings("unchecked")
        public boolean equals(Object other) {
            return equality.equals(value, ((Key<K>) other).value);
        }

        @Override
        public int hashCode() {
            return equality.hashCode(value);
        }
    }

    private final `java.util.Map`<Key<K>, Integer> places = new `java.util.HashMap`<>();
    private final `java.util.List`<Entry<K, V>> slots = new `java.util.ArrayList`<>();
    private final `java.util.Deque`<Integer> free = new `java.util.ArrayDeque`<>();
    private final Equality<? super K> equality;
    private int additions;

    public SlotMap(Equality<? super K> equality) {
        this.equality = equality != null ? equality : Equality.natural();
    }

    @SuppressWarnings("unchecked")
    private Key<K> keyOf(Object key) {
        return new Key<>((K) key, equality);
    }

    @Override
    public boolean containsKey(Object key) {
        return places.containsKey(keyOf(key));
    }

    @Override
    public V get(Object key) {
        Integer place = places.get(keyOf(key));
        return place == null ? null : slots.get(place).getValue();
    }

    @Override
    public V put(K key, V value) {
        Integer place = places.get(keyOf(key));
        if (place != null) {
            return slots.set(place, `@entry`(slots.get(place).getKey(), value)).getValue();
        }
        additions++;
        if (free.isEmpty()) {
            free.push(slots.size());
            slots.add(null);
        }
        places.put(keyOf(key), free.peek());
        slots.set(free.pop(), `@entry`(key, value));
        return null;
    }

    @Override
    public V remove(Object key) {
        Integer place = places.remove(keyOf(key));
        if (place == null) {
            return null;
        }
        free.push(place);
        return slots.set(place, null).getValue();
    }

    @Override
    public void clear() {
        places.clear();
        slots.clear();
        free.clear();
    }

    @Override
    public `java.util.Set`<Entry<K, V>> entrySet() {
        return new `java.util.AbstractSet`<>() {
            @Override
            public int size() {
                return places.size();
            }

            @Override
            public `java.util.Iterator`<Entry<K, V>> iterator() {
                return new `java.util.Iterator`<>() {
                    private final int expected = additions;
                    private int place;

                    @Override
                    public boolean hasNext() {
                        if (additions != expected) {
                            throw new `java.util.ConcurrentModificationException`();
                        }
                        while (place < slots.size() && slots.get(place) == null) {
                            place++;
                        }
                        return place < slots.size();
                    }

                    @Override
                    public Entry<K, V> next() {
                        if (!hasNext()) {
                            throw new `java.util.NoSuchElementException`();
                        }
                        return slots.get(place++);
                    }
                };
            }
        };
    }
}

// helper: removeKey
public static boolean removeKey(`java.util.Map`<?, ?> map, Object key) {
    boolean wasThere = map.containsKey(key);
    map.remove(key);
    return wasThere;
}

// helper: SlotSet
public static final class SlotSet<E> extends `java.util.AbstractSet`<E> {
    private final `@Equality`<? super E> equality;
    private final `java.util.Map`<E, E> map;

    public SlotSet(Equality<? super E> equality) {
        this.equality = equality;
        map = new `@SlotMap`<>(equality);
    }

    @Override
    public boolean add(E element) {
        return `@tryAdd`(map, element, element);
    }

    @Override
    public boolean contains(Object element) {
        return map.containsKey(element);
    }

    @Override
    public boolean remove(Object element) {
        return `@removeKey`(map, element);
    }

    @Override
    public boolean removeIf(`java.util.function.Predicate`<? super E> test) {
        `java.util.List`<E> gone = stream().filter(test).toList();
        gone.forEach(map::remove);
        return !gone.isEmpty();
    }

    @Override
    public boolean retainAll(`java.util.Collection`<?> kept) {
        return removeIf(element -> !kept.contains(element));
    }

    @Override
    public void clear() {
        map.clear();
    }

    @Override
    public int size() {
        return map.size();
    }

    @Override
    public `java.util.Iterator`<E> iterator() {
        return map.keySet().iterator();
    }
}
