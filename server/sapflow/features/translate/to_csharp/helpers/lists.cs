// helper: CheckIndex
public static int CheckIndex(int index, int length) =>
    index >= 0 && index < length ? index : throw new `@IndexOutOfBoundsException`(`@Text`($"Index {index} out of bounds for length {length}"));

// helper: ArrayAsList
/// <summary>A list of fixed size that reads and writes the array.</summary>
public static `System.Collections.Generic.IList`<T> ArrayAsList<T>(params T[] items) => new `@ListView`<T>(() => items.Length, index => items[index], (index, item) => items[index] = item);

// helper: Copies
public static `System.Collections.Generic.IList`<T> Copies<T>(int count, T item) => `System.Linq.Enumerable`.Repeat(item, count).ToList().AsReadOnly();

// helper: ListView
/// <summary>A list whose items are kept elsewhere.</summary>
public sealed class ListView<T>(`System.Func`<int> count, `System.Func`<int, T> read, `System.Action`<int, T> write, `System.Action`<int, T> insert = null, `System.Action`<int> delete = null)
    : `System.Collections.ObjectModel.Collection`<T>(new ListView<T>.Source(count, read, write, insert, delete))
{
    private sealed class Source(`System.Func`<int> count, `System.Func`<int, T> read, `System.Action`<int, T> write, `System.Action`<int, T> insert, `System.Action`<int> delete) : `System.Collections.Generic.IList`<T>
    {
        public int Count => count();

        public bool IsReadOnly => false;

        public T this[int index]
        {
            get => read(`@CheckIndex`(index, Count));
            set => write(`@CheckIndex`(index, Count), value);
        }

        public void Insert(int index, T item) => (insert ?? throw new `System.NotSupportedException`())(index, item);

        public void RemoveAt(int index) => (delete ?? throw new `System.NotSupportedException`())(index);

        public void Add(T item) => Insert(Count, item);

        public bool Remove(T item) => `@RemoveEqual`(this, item);

        public int IndexOf(T item) => `@IndexOfItem`(this, item);

        public bool Contains(T item) => IndexOf(item) >= 0;

        public void Clear() => `@RemoveIf`(this, _ => true);

        public void CopyTo(T[] array, int start) => `@ForEach`(this, item => array[start++] = item);

        public `System.Collections.Generic.IEnumerator`<T> GetEnumerator() => `@ByIndex`(this).GetEnumerator();

        `System.Collections.IEnumerator` `System.Collections.IEnumerable`.GetEnumerator() => GetEnumerator();
    }
}

// helper: SubList
public static `System.Collections.Generic.IList`<T> SubList<T>(`System.Collections.Generic.IList`<T> list, int start, int end)
{
    if (start < 0 || end > list.Count || start > end)
    {
        throw start < 0 || end > list.Count
            ? new `@IndexOutOfBoundsException`(start < 0 ? `@Text`($"fromIndex = {start}") : $"toIndex = {end}")
            : new `System.ArgumentException`($"fromIndex({start}) > toIndex({end})");
    }
    int outside = list.Count - (end - start);
    return new `@ListView`<T>(
        () => list.Count - outside,
        index => list[start + index],
        (index, item) => list[start + index] = item,
        (index, item) => list.Insert(start + index, item),
        index => list.RemoveAt(start + index));
}

// helper: AsList
public static `System.Collections.Generic.IList`<T> AsList<T>(`System.Collections.Generic.LinkedList`<T> list)
{
    `System.Collections.Generic.LinkedListNode`<T> Node(int index) => `@Unfold`(list.First, node => node != null, node => node.Next).ElementAt(index);`System.Linq.*`
    return new `@ListView`<T>(
        () => list.Count,
        index => Node(index).Value,
        (index, item) => Node(index).Value = item,
        (index, item) => _ = index == list.Count ? list.AddLast(item) : list.AddBefore(Node(index), item),
        index => list.Remove(Node(index)));
}

// helper: ByIndex
public static `System.Collections.Generic.IEnumerable`<T> ByIndex<T>(`System.Collections.Generic.IList`<T> list)
{
    for (int index = 0, count = list.Count; index != list.Count; index++)
    {
        yield return list.Count == count ? list[index] : throw new `@ConcurrentModificationException`();
    }
}

// helper: Add
public static bool Add<T>(`System.Collections.Generic.ICollection`<T> items, T item)
{
    int before = items.Count;
    items.Add(item);
    return items.Count > before;
}

// helper: AddAll
public static bool AddAll<T>(`System.Collections.Generic.ICollection`<T> items, `System.Collections.Generic.IEnumerable`<T> more) => more.ToList().Count(item => `@Add`(items, item)) > 0;`System.Linq.*`

// helper: InsertAll
public static bool InsertAll<T>(`System.Collections.Generic.IList`<T> list, int index, `System.Collections.Generic.IEnumerable`<T> more) => `@AddAll`(`@SubList`(list, index, index), more);

// helper: Set
public static T Set<T>(`System.Collections.Generic.IList`<T> list, int index, T item)
{
    T old = list[`@CheckIndex`(index, list.Count)];
    list[index] = item;
    return old;
}

// helper: RemoveAt
public static T RemoveAt<T>(`System.Collections.Generic.IList`<T> list, int index)
{
    T old = list[`@CheckIndex`(index, list.Count)];
    list.RemoveAt(index);
    return old;
}

// helper: IndexOfItem
public static int IndexOfItem<T>(`System.Collections.Generic.IEnumerable`<T> items, object item) => items.ToList().FindIndex(each => `@AreEqual`(item, each));`System.Linq.*`

// helper: LastIndexOfItem
public static int LastIndexOfItem<T>(`System.Collections.Generic.IEnumerable`<T> items, object item) => items.ToList().FindLastIndex(each => `@AreEqual`(item, each));`System.Linq.*`

// helper: Includes
public static bool Includes<T>(`System.Collections.Generic.IEnumerable`<T> items, object item) =>
    items is `System.Collections.Generic.ISet`<T> set && item is T typed ? set.Contains(typed) : items.Any(each => `@AreEqual`(item, each));`System.Linq.*`

// helper: ContainsAll
public static bool ContainsAll<T>(`System.Collections.Generic.ICollection`<T> items, `System.Collections.Generic.IEnumerable`<T> others) => others.All(each => `@Includes`(items, each));`System.Linq.*`

// helper: Disjoint
public static bool Disjoint<T>(`System.Collections.Generic.ICollection`<T> items, `System.Collections.Generic.IEnumerable`<T> others) => !others.Any(each => `@Includes`(items, each));`System.Linq.*`

// helper: Frequency
public static int Frequency<T>(`System.Collections.Generic.IEnumerable`<T> items, object item) => items.Count(each => `@AreEqual`(item, each));`System.Linq.*`

// helper: RemoveEqual
public static bool RemoveEqual<T>(`System.Collections.Generic.ICollection`<T> items, object item)
{
    if (items is `System.Collections.Generic.ISet`<T>)
    {
        return item is T typed && items.Remove(typed);
    }
    int left = 1;
    return `@RemoveIf`(items, each => `@AreEqual`(item, each) && left-- > 0);
}

// helper: RemoveIf
public static bool RemoveIf<T>(`System.Collections.Generic.ICollection`<T> items, `System.Func`<T, bool> test)
{
    var doomed = items.Select((item, index) => (Item: item, Index: index)).Where(each => test(each.Item)).ToList();`System.Linq.*`
    if (items is `System.Collections.Generic.IList`<T> list)
    {
        doomed.Reverse();
        doomed.ForEach(each => list.RemoveAt(each.Index));
    }
    else
    {
        doomed.ForEach(each => items.Remove(each.Item));
    }
    return doomed.Count > 0;
}

// helper: RemoveAll
public static bool RemoveAll<T>(`System.Collections.Generic.ICollection`<T> items, `System.Collections.Generic.IEnumerable`<T> others) => `@RemoveIf`(items, each => `@Includes`(others, each));

// helper: RetainAll
public static bool RetainAll<T>(`System.Collections.Generic.ICollection`<T> items, `System.Collections.Generic.IEnumerable`<T> others) => `@RemoveIf`(items, each => !`@Includes`(others, each));

// helper: Overwrite
public static void Overwrite<T>(`System.Collections.Generic.IList`<T> list, `System.Collections.Generic.IEnumerable`<T> items, int start = 0) => items.ToList().ForEach(item => list[start++] = item);`System.Linq.*`

// helper: ReplaceEach
public static void ReplaceEach<T>(`System.Collections.Generic.IList`<T> list, `System.Func`<T, T> replacement) => `@Overwrite`(list, list.Select(replacement));

// helper: Sort
/// <summary>Equal items keep their order.</summary>
public static void Sort<T>(`System.Collections.Generic.IList`<T> list, `System.Comparison`<T> order = null) => `@SortRange`(list, 0, list.Count, order);

// helper: SortRange
public static void SortRange<T>(`System.Collections.Generic.IList`<T> list, int start, int end, `System.Comparison`<T> order = null) =>
    `@Overwrite`(list, list.Take(start..end).Order(`System.Collections.Generic.Comparer`<T>.Create(order ?? `@Compare`)), start);

// helper: Reverse
public static void Reverse<T>(`System.Collections.Generic.IList`<T> list) => `@Overwrite`(list, list.Reverse());

// helper: Rotate
public static void Rotate<T>(`System.Collections.Generic.IList`<T> list, int distance) =>
    `@Overwrite`(list, list.Select((_, index) => list[`@FloorMod`(index - distance, list.Count)]));

// helper: Swap
public static void Swap<T>(`System.Collections.Generic.IList`<T> list, int first, int second) => (list[first], list[second]) = (list[second], list[first]);

// helper: Shuffle
public static void Shuffle<T>(`System.Collections.Generic.IList`<T> list, `@SeededRandom` random)
{
    for (int size = list.Count; size > 1; size--)
    {
        `@Swap`(list, size - 1, random.NextInt(size));
    }
}

// helper: Max
public static T Max<T>(`System.Collections.Generic.IEnumerable`<T> items, `System.Comparison`<T> order = null) =>
    (T)(`@Reduce`(items, `@MaxBy`(order ?? `@Compare`)) ?? throw new `@NoSuchElementException`());

// helper: Min
public static T Min<T>(`System.Collections.Generic.IEnumerable`<T> items, `System.Comparison`<T> order = null) =>
    (T)(`@Reduce`(items, `@MinBy`(order ?? `@Compare`)) ?? throw new `@NoSuchElementException`());

// helper: BinarySearch
public static int BinarySearch<T>(`System.Collections.Generic.IList`<T> list, T item, `System.Comparison`<T> order = null) =>
    `System.Array`.BinarySearch(list as T[] ?? [.. list], item, `System.Collections.Generic.Comparer`<T>.Create(order ?? `@Compare`));

// helper: Push
public static T Push<T>(`System.Collections.Generic.List`<T> stack, T item)
{
    stack.Add(item);
    return item;
}

// helper: Top
public static T Top<T>(`System.Collections.Generic.List`<T> stack) => stack.Count > 0 ? stack[^1] : throw new `@EmptyStackException`();

// helper: Pop
public static T Pop<T>(`System.Collections.Generic.List`<T> stack)
{
    T top = `@Top`(stack);
    stack.RemoveAt(stack.Count - 1);
    return top;
}

// helper: Search
public static int Search<T>(`System.Collections.Generic.List`<T> stack, object item) => `@LastIndexOfItem`(stack, item) is >= 0 and var index ? stack.Count - index : -1;

// helper: At
public static T At<T>(`System.Collections.Generic.IList`<T> list, int index) => list[`@CheckIndex`(index, list.Count)];

// helper: ReadOnly
public static `System.Collections.Generic.IList`<T> ReadOnly<T>(`System.Collections.Generic.IList`<T> list) => new `System.Collections.ObjectModel.ReadOnlyCollection`<T>(list);

// helper: ListOf
public static `System.Collections.Generic.IList`<T> ListOf<T>(params T[] items) => `@ReadOnly`<T>([.. items]);

// helper: ReplaceEqual
public static bool ReplaceEqual<T>(`System.Collections.Generic.IList`<T> list, T old, T replacement)
{
    bool isFound = `@Includes`(list, old);
    `@ReplaceEach`(list, each => `@AreEqual`(old, each) ? replacement : each);
    return isFound;
}

// helper: IndexOfSubList
public static int IndexOfSubList<T>(`System.Collections.Generic.IList`<T> list, `System.Collections.Generic.IList`<T> part) =>
    `@RangeClosed`(0, list.Count - part.Count).FirstOrDefault(start => `@AreEqual`(`@SubList`(list, start, start + part.Count), part), -1);`System.Linq.*`

// helper: InsertAt
public static void InsertAt<T>(`System.Collections.Generic.IList`<T> list, int index, T item) =>
    list.Insert(index >= 0 && index <= list.Count ? index : throw new `@IndexOutOfBoundsException`(`@Text`($"Index: {index}, Size: {list.Count}")), item);
