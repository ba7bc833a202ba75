// helper: JavaEnum
/// <summary>An enum with members of its own. Its constants are its public static fields.</summary>
public abstract class JavaEnum<T> : `System.IComparable`<T>, `@IConstant` where T : JavaEnum<T>
{
    private static int count;
    private string name;

    public int Ordinal { get; } = count++;

    public string ConstantName => name ??= `@ConstantFields`<T>().ElementAt(Ordinal).Name;`System.Linq.*`

    public int CompareTo(T other) => Ordinal - other.Ordinal;

    public override string ToString() => ConstantName;
}

// helper: IConstant
public interface IConstant
{
    int Ordinal { get; }

    string ConstantName { get; }
}

// helper: ConstantFields
private static `System.Collections.Generic.IEnumerable`<`System.Reflection.FieldInfo`> ConstantFields<T>() =>
    (`System.Nullable`.GetUnderlyingType(typeof(T)) ?? typeof(T)).GetFields()
        .Where(field => field.IsStatic && field.FieldType == field.DeclaringType)
        .OrderBy(field => field.MetadataToken);`System.Linq.*`

// helper: Constants
public static T[] Constants<T>() => `@ConstantFields`<T>().Select(field => (T)field.GetValue(null)).Distinct().ToArray();

// helper: ConstantName
public static string ConstantName(object constant) => (constant as `@IConstant`)?.ConstantName ?? constant.ToString();

// helper: OrdinalOf
public static int OrdinalOf(object constant) => (constant as `@IConstant`)?.Ordinal ?? (int)constant;

// helper: ConstantNamed
public static T ConstantNamed<T>(string name) =>
    `@Constants`<T>().Where(each => `@ConstantName`(each) == name).ToArray() is [var found]
        ? found
        : throw new `System.ArgumentException`($"No enum constant {`@ClassName`(typeof(T)).Replace('$', '.')}.{name}");
