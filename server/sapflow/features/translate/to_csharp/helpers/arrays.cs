// helper: Element
public static ref T Element<T>(T[] array, int index)
{
    if (index < 0 || index >= array.Length)
    {
        throw new `@ArrayIndexOutOfBoundsException`(`@Text`($"Index {index} out of bounds for length {array.Length}"));
    }
    return ref `System.Runtime.CompilerServices.Unsafe`.Add(ref `System.Runtime.InteropServices.MemoryMarshal`.GetArrayDataReference(array), index);
}

// helper: NewArray
/// <summary>An array of arrays, with all its rows.</summary>
public static T NewArray<T>(params int[] sizes)
{
    `System.Array` Create(`System.Type` type, int depth)
    {
        var array = `System.Array`.CreateInstance(type.GetElementType(), sizes[depth]);
        for (int index = 0; depth + 1 < sizes.Length && index < array.Length; index++)
        {
            array.SetValue(Create(type.GetElementType(), depth + 1), index);
        }
        return array;
    }
    return (T)(object)Create(typeof(T), 0);
}

// helper: CopyOfRange
public static T[] CopyOfRange<T>(T[] array, int start, int end)
{
    var copy = (T[])`System.Array`.CreateInstance(array.GetType().GetElementType(), end - start);
    `System.Array`.Copy(array, start, copy, 0, `System.Math`.Min(end, array.Length) - start);
    return copy;
}

// helper: Fill
public static void Fill<T>(T[] array, int start, int end, T value) => `System.Array`.Fill(array, value, start, end - start);

// helper: SetAll
public static void SetAll<T>(T[] array, `System.Func`<int, T> value)
{
    for (int index = 0; index < array.Length; index++)
    {
        array[index] = value(index);
    }
}

// helper: ArraysEqual
public static bool ArraysEqual(object first, object second, bool isDeep) =>
    first is `System.Array` these && second is `System.Array` those
        ? these.Length == those.Length && these.Cast<object>().Zip(those.Cast<object>(), (a, b) => isDeep ? ArraysEqual(a, b, true) : `@AreEqual`(a, b)).All(same => same)`System.Linq.*`
        : `@AreEqual`(first, second);

// helper: ToArray
public static T[] ToArray<T>(`System.Collections.IEnumerable` items, T[] room)
{
    T[] all = items.Cast<T>().ToArray();`System.Linq.*`
    if (all.Length > room.Length)
    {
        return all;
    }
    all.CopyTo(room, 0);
    return room;
}

// helper: Slice
public static T[] Slice<T>(T[] array, int start, int length) => array[start..(start + length)];

// helper: CompareArrays
public static int CompareArrays<T>(T[] first, T[] second) =>
    first.Zip(second, `@Compare`).FirstOrDefault(result => result != 0, first.Length - second.Length);`System.Linq.*`

// helper: Mismatch
public static int Mismatch<T>(T[] first, T[] second) =>
    `@ArraysEqual`(first, second, false) ? -1 : first.Zip(second, (a, b) => `@AreEqual`(a, b)).TakeWhile(same => same).Count();`System.Linq.*`

// helper: BinarySearchRange
public static int BinarySearchRange<T>(T[] array, int start, int end, T item) => `System.Array`.BinarySearch(array, start, end - start, item);
