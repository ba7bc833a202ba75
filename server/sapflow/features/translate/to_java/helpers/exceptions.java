// helper: ApplicationException
public static class ApplicationException extends RuntimeException {
    public ApplicationException(String message) {
        super(message);
    }

    public ApplicationException(String message, Throwable cause) {
        super(message, cause);
    }
}

// helper: NotImplementedException
public static class NotImplementedException extends RuntimeException {
    public NotImplementedException(String message) {
        super(message);
    }

    public NotImplementedException(String message, Throwable cause) {
        super(message, cause);
    }
}

// helper: FormatException
public static class FormatException extends RuntimeException {
    public FormatException(String message) {
        super(message);
    }

    public FormatException(String message, Throwable cause) {
        super(message, cause);
    }
}

// helper: OverflowException
public static class OverflowException extends RuntimeException {
    public OverflowException(String message) {
        super(message);
    }

    public OverflowException(String message, Throwable cause) {
        super(message, cause);
    }
}

// helper: TimeoutException
public static class TimeoutException extends RuntimeException {
    public TimeoutException(String message) {
        super(message);
    }

    public TimeoutException(String message, Throwable cause) {
        super(message, cause);
    }
}

// helper: UnauthorizedAccessException
public static class UnauthorizedAccessException extends RuntimeException {
    public UnauthorizedAccessException(String message) {
        super(message);
    }

    public UnauthorizedAccessException(String message, Throwable cause) {
        super(message, cause);
    }
}

// helper: OperationCanceledException
public static class OperationCanceledException extends RuntimeException {
    public OperationCanceledException(String message) {
        super(message);
    }

    public OperationCanceledException(String message, Throwable cause) {
        super(message, cause);
    }
}

// helper: KeyNotFoundException
public static class KeyNotFoundException extends RuntimeException {
    public KeyNotFoundException(String message) {
        super(message);
    }

    public KeyNotFoundException(String message, Throwable cause) {
        super(message, cause);
    }
}

// helper: InvalidDataException
public static class InvalidDataException extends RuntimeException {
    public InvalidDataException(String message) {
        super(message);
    }

    public InvalidDataException(String message, Throwable cause) {
        super(message, cause);
    }
}

// helper: InputOutputException
public static class InputOutputException extends RuntimeException {
    public InputOutputException(String message) {
        super(message);
    }

    public InputOutputException(String message, Throwable cause) {
        super(message, cause);
    }
}

// helper: FileNotFoundException
public static class FileNotFoundException extends `@InputOutputException` {
    public FileNotFoundException(String message) {
        super(message);
    }

    public FileNotFoundException(String message, Throwable cause) {
        super(message, cause);
    }
}

// helper: OutOfMemoryException
public static class OutOfMemoryException extends RuntimeException {
    public OutOfMemoryException(String message) {
        super(message);
    }

    public OutOfMemoryException(String message, Throwable cause) {
        super(message, cause);
    }
}

// helper: StackOverflowException
public static class StackOverflowException extends RuntimeException {
    public StackOverflowException(String message) {
        super(message);
    }

    public StackOverflowException(String message, Throwable cause) {
        super(message, cause);
    }
}

// helper: EndOfStreamException
public static class EndOfStreamException extends `@InputOutputException` {
    public EndOfStreamException(String message) {
        super(message);
    }

    public EndOfStreamException(String message, Throwable cause) {
        super(message, cause);
    }
}

// helper: DirectoryNotFoundException
public static class DirectoryNotFoundException extends `@InputOutputException` {
    public DirectoryNotFoundException(String message) {
        super(message);
    }

    public DirectoryNotFoundException(String message, Throwable cause) {
        super(message, cause);
    }
}

// helper: ArgumentException
public static class ArgumentException extends IllegalArgumentException {
    public ArgumentException(String message, String parameter) {
        super(parameter == null ? message : message + " (Parameter '" + parameter + "')");
    }
}

// helper: ArgumentNullException
public static class ArgumentNullException extends `@ArgumentException` {
    public ArgumentNullException(String parameter, String message) {
        super(message, parameter);
    }
}

// helper: ArgumentOutOfRangeException
public static class ArgumentOutOfRangeException extends `@ArgumentException` {
    private String actual = "";

    public ArgumentOutOfRangeException(String parameter, String message) {
        super(message, parameter);
    }

    public ArgumentOutOfRangeException(String parameter, String value, String message) {
        super(message, parameter);
        actual = System.lineSeparator() + "Actual value was " + value + ".";
    }

    @Override
    public String getMessage() {
        return super.getMessage() + actual;
    }
}

// helper: ObjectDisposedException
public static class ObjectDisposedException extends IllegalStateException {
    public ObjectDisposedException(String name) {
        super("Cannot access a disposed object." + System.lineSeparator() + "Object name: '" + name + "'.");
    }
}

// helper: SwitchExpressionException
public static class SwitchExpressionException extends IllegalStateException {
    public SwitchExpressionException() {
        super("Non-exhaustive switch expression failed to match its input.");
    }
}

// helper: AggregateException
public static class AggregateException extends RuntimeException {
    private final `java.util.List`<RuntimeException> inner = new `java.util.ArrayList`<>();

    public AggregateException(String message, Iterable<RuntimeException> exceptions) {
        super(message);
        exceptions.forEach(inner::add);
        initCause(inner.isEmpty() ? null : inner.get(0));
    }

    public `java.util.List`<RuntimeException> inner() {
        return inner;
    }

    @Override
    public String getMessage() {
        return super.getMessage()
            + inner.stream().map(each -> " (" + `@message`(each) + ")").collect(`java.util.stream.Collectors`.joining());
    }
}

// helper: isBadArgument
/** In .NET only indexing an array, a span or a string is an index fault. A list or a method is given a bad argument. */
public static boolean isBadArgument(IndexOutOfBoundsException fault) {
    `java.util.List`<StackTraceElement> library = `java.util.Arrays`.stream(fault.getStackTrace())
        .takeWhile(frame -> "java.base".equals(frame.getModuleName()))
        .toList();
    if (fault instanceof ArrayIndexOutOfBoundsException) {
        return !library.isEmpty() && !library.get(0).getClassName().equals("java.lang.reflect.Array");
    }
    return library.stream()
        .map(frame -> frame.getClassName() + "." + frame.getMethodName())
        .noneMatch(method -> method.matches(".*\\.charAt|.*SubList\\.[gs]et"));
}

// helper: indexMessage
public static String indexMessage(IndexOutOfBoundsException fault) {
    StackTraceElement[] frames = fault.getStackTrace();
    if (frames.length > 0 && frames[0].getModuleName() == null && fault.getMessage() != null
        && !fault.getMessage().matches("Index -?\\d+ out of bounds for length \\d+")) {
        return fault.getMessage();
    }
    if (!`@isBadArgument`(fault)) {
        return "Index was outside the bounds of the array.";
    }
    var range = `java.util.regex.Pattern`.compile("begin (\\d+), end \\d+, length (\\d+)").matcher(String.valueOf(fault.getMessage()));
    if (range.matches()) {
        return Integer.parseInt(range.group(1)) > Integer.parseInt(range.group(2))
            ? "startIndex cannot be larger than length of string. (Parameter 'startIndex')"
            : "Index and length must refer to a location within the string. (Parameter 'length')";
    }
    return "Index was out of range. Must be non-negative and less than the size of the collection. (Parameter 'index')";
}

// helper: classified
/** The exception that .NET has for a bad index. Any other stays as it is. */
public static RuntimeException classified(RuntimeException exception) {
    if (!(exception instanceof IndexOutOfBoundsException fault)) {
        return exception;
    }
    boolean isArgument = `@isBadArgument`(fault);
    if (!isArgument && fault instanceof ArrayIndexOutOfBoundsException) {
        return fault;
    }
    String message = `@indexMessage`(fault);
    return isArgument ? new `@ArgumentOutOfRangeException`(null, message) : new ArrayIndexOutOfBoundsException(message);
}

// helper: message
/** What .NET says for the faults that the JVM raises itself. */
public static String message(Throwable exception) {
    String message = `java.util.Objects`.toString(exception.getMessage(), "");
    if (exception instanceof ArithmeticException && message.matches("/ by zero|BigInteger divide by zero")) {
        return "Attempted to divide by zero.";
    }
    if (exception instanceof IndexOutOfBoundsException fault) {
        return `@indexMessage`(fault);
    }
    if (exception instanceof NullPointerException
        && (message.isEmpty() || message.matches("Cannot .* because .* is null"))) {
        return "Object reference not set to an instance of an object.";
    }
    if (exception instanceof `java.util.ConcurrentModificationException`) {
        return "Collection was modified; enumeration operation may not execute.";
    }
    String name = exception.getClass() == RuntimeException.class ? "System.Exception" : exception.getClass().getName();
    return exception.getMessage() != null ? message : "Exception of type '" + name.replace('$', '+') + "' was thrown.";
}

// helper: parameterName
public static String parameterName(Throwable exception) {
    `java.util.regex.Matcher` name = `java.util.regex.Pattern`.compile("\\(Parameter '([^']*)'\\)").matcher(String.valueOf(exception.getMessage()));
    return name.find() ? name.group(1) : null;
}

// helper: innermost
public static RuntimeException innermost(RuntimeException exception) {
    return exception.getCause() instanceof RuntimeException cause ? innermost(cause) : exception;
}

// helper: fail
/** A throw that can stand where a value of the type of {@code unused} is needed. */
public static <T> T fail(RuntimeException exception, T unused) {
    throw exception;
}

// helper: requireArgument
public static void requireArgument(Object value, String name) {
    if (value == null) {
        throw new `@ArgumentNullException`(name, "Value cannot be null.");
    }
}

// helper: requireText
public static void requireText(String text, boolean refusesBlank, String name) {
    `@requireArgument`(text, name);
    if (refusesBlank ? text.isBlank() : text.isEmpty()) {
        String blank = refusesBlank ? " or composed entirely of whitespace" : "";
        throw new `@ArgumentException`("The value cannot be an empty string" + blank + ".", name);
    }
}

// helper: requireRange
public static void requireRange(boolean isInRange, String name, String value, String demand) {
    if (!isInRange) {
        throw new `@ArgumentOutOfRangeException`(name, value, name + " ('" + value + "') " + demand);
    }
}

// helper: requireUndisposed
public static void requireUndisposed(boolean isDisposed, Object instance) {
    if (isDisposed) {
        throw new `@ObjectDisposedException`(instance.getClass().getName().replace('$', '+'));
    }
}
