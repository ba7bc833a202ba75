// helper: Ref
/** A variable that is passed by reference, or that changes while a lambda has it. */
public static final class Ref<T> {
    public T value;

    public Ref() {
    }

    public Ref(T value) {
        this.value = value;
    }
}

// helper: assigned
/** Lets assignments stand in a condition. */
public static boolean assigned(Object first, Object... others) {
    return true;
}

// helper: valueOf
public static <T> T valueOf(T nullable) {
    if (nullable == null) {
        throw new IllegalStateException("Nullable object must have a value.");
    }
    return nullable;
}

// helper: Disposable
public interface Disposable extends AutoCloseable {
    @Override
    void close();
}

// helper: typeName
public static String typeName(Class<?> type) {
    return type.isArray() ? typeName(type.getComponentType()) + "[]" : switch (type.getSimpleName()) {
        case "Integer", "int" -> "Int32";
        case "Long", "long" -> "Int64";
        case "Short", "short" -> "Int16";
        case "Float", "float" -> "Single";
        case "Character", "char" -> "Char";
        case "double" -> "Double";
        case "boolean" -> "Boolean";
        case "byte" -> "Byte";
        case "BigDecimal" -> "Decimal";
        case "LocalDateTime" -> "DateTime";
        case "Duration" -> "TimeSpan";
        case "ArrayList" -> "List\u00601";
        case "RuntimeException" -> "Exception";
        case "IllegalArgumentException" -> "ArgumentException";
        case "IllegalStateException", "ConcurrentModificationException" -> "InvalidOperationException";
        case "UnsupportedOperationException" -> "NotSupportedException";
        case "ArithmeticException" -> "DivideByZeroException";
        case "IndexOutOfBoundsException" -> "ArgumentOutOfRangeException";
        case "ArrayIndexOutOfBoundsException", "StringIndexOutOfBoundsException" -> "IndexOutOfRangeException";
        case "NullPointerException" -> "NullReferenceException";
        case "ClassCastException" -> "InvalidCastException";
        case "InputOutputException" -> "IOException";
        default -> type.getSimpleName().replaceFirst("(?<=^(Character|Number|Class|Thread))Type$", "")
            + (type.getTypeParameters().length > 0 ? "\u0060" + type.getTypeParameters().length : "");
    };
}

// helper: OpenEnum
/** An enum that can hold any number, such as a combination of flags. */
public abstract static class OpenEnum<E extends OpenEnum<E>> implements Comparable<E> {
    protected final long value;
    private final boolean isFlags;

    protected OpenEnum(long value, boolean isFlags) {
        this.value = value;
        this.isFlags = isFlags;
    }

    protected abstract E with(long value);

    protected String nameAmong(OpenEnum<E>[] constants, String... names) {
        for (int index = 0; index < constants.length; index++) {
            if (constants[index].value == value) {
                return names[index];
            }
        }
        `java.util.Deque`<String> parts = new `java.util.ArrayDeque`<>();
        long rest = value;
        for (int index = constants.length - 1; isFlags && index >= 0; index--) {
            long flag = constants[index].value;
            if (flag != 0 && (rest & flag) == flag) {
                rest &= ~flag;
                parts.push(names[index]);
            }
        }
        return rest == 0 && value != 0 ? String.join(", ", parts) : String.valueOf(value);
    }

    @Override
    public int compareTo(E other) {
        return Long.compare(value, other.value);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(value);
    }
}

// helper: hasFlag
public static boolean hasFlag(long flags, long flag) {
    return (flags & flag) == flag;
}

// helper: namesOf
public static String[] namesOf(Object[] constants) {
    return `java.util.Arrays`.stream(constants).map(String::valueOf).toArray(String[]::new);
}

// helper: findEnum
/** By a name, a number, or the names of flags. Null if there is none. */
@SuppressWarnings("unchecked")
public static <E> E findEnum(E[] constants, String text, boolean ignoresCase) {
    String name = `java.util.Objects`.toString(text, "").strip();
    if (name.matches("-?\\d{1,18}")) {
        long number = Long.parseLong(name);
        if (constants[0] instanceof `@OpenEnum`<?> open) {
            return (E) open.with(number);
        }
        return number >= 0 && number < constants.length ? constants[(int) number] : null;
    }
    if (name.contains(",") && constants[0] instanceof `@OpenEnum`<?> open) {
        long flags = 0;
        for (String part : name.split(",", -1)) {
            if (!(findEnum(constants, part, ignoresCase) instanceof `@OpenEnum`<?> flag)) {
                return null;
            }
            flags |= flag.value;
        }
        return (E) open.with(flags);
    }
    return `java.util.Arrays`.stream(constants)
        .filter(each -> ignoresCase ? name.equalsIgnoreCase(each.toString()) : name.equals(each.toString()))
        .findFirst()
        .orElse(null);
}

// helper: parseEnum
public static <E> E parseEnum(E[] constants, String text, boolean ignoresCase) {
    E found = `@findEnum`(constants, text, ignoresCase);
    if (found == null) {
        throw new IllegalArgumentException("Requested value '" + text + "' was not found.");
    }
    return found;
}

// helper: Lazy
public static final class Lazy<T> {
    private `java.util.function.Supplier`<T> factory;
    private T value;

    public Lazy(`java.util.function.Supplier`<T> factory) {
        this.factory = factory;
    }

    public synchronized T get() {
        if (factory != null) {
            value = factory.get();
            factory = null;
        }
        return value;
    }

    public synchronized boolean isCreated() {
        return factory == null;
    }
}

// helper: instanceOf
public static <T> T instanceOf(Class<T> type) {
    try {
        var constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    } catch (ReflectiveOperationException e) {
        throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
}

// helper: constantsOf
@SuppressWarnings("unchecked")
public static <E> E[] constantsOf(Class<E> type) {
    try {
        `java.lang.reflect.Method` values = type.getMethod("values");
        values.setAccessible(true);
        return (E[]) values.invoke(null);
    } catch (ReflectiveOperationException e) {
        throw new IllegalArgumentException(e);
    }
}
