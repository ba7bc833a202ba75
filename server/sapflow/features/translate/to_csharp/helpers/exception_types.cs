// helper: Error
[`System.ComponentModel.DisplayName`("java.lang.Error")]
public class Error(string message = null, `System.Exception` cause = null)
    : `System.Exception`(message, cause);

// helper: AssertionError
[`System.ComponentModel.DisplayName`("java.lang.AssertionError")]
public class AssertionError(string message = null, `System.Exception` cause = null)
    : `@Error`(message, cause);

// helper: NumberFormatException
[`System.ComponentModel.DisplayName`("java.lang.NumberFormatException")]
public class NumberFormatException(string message = null, `System.Exception` cause = null)
    : `System.ArgumentException`(message, cause);

// helper: IndexOutOfBoundsException
[`System.ComponentModel.DisplayName`("java.lang.IndexOutOfBoundsException")]
public class IndexOutOfBoundsException(string message = null, `System.Exception` cause = null)
    : `System.SystemException`(message, cause);

// helper: ArrayIndexOutOfBoundsException
[`System.ComponentModel.DisplayName`("java.lang.ArrayIndexOutOfBoundsException")]
public class ArrayIndexOutOfBoundsException(string message = null, `System.Exception` cause = null)
    : `@IndexOutOfBoundsException`(message, cause);

// helper: StringIndexOutOfBoundsException
[`System.ComponentModel.DisplayName`("java.lang.StringIndexOutOfBoundsException")]
public class StringIndexOutOfBoundsException(string message = null, `System.Exception` cause = null)
    : `@IndexOutOfBoundsException`(message, cause);

// helper: CloneNotSupportedException
[`System.ComponentModel.DisplayName`("java.lang.CloneNotSupportedException")]
public class CloneNotSupportedException(string message = null, `System.Exception` cause = null)
    : `System.Exception`(message, cause);

// helper: NoSuchElementException
[`System.ComponentModel.DisplayName`("java.util.NoSuchElementException")]
public class NoSuchElementException(string message = null, `System.Exception` cause = null)
    : `System.SystemException`(message, cause);

// helper: InputMismatchException
[`System.ComponentModel.DisplayName`("java.util.InputMismatchException")]
public class InputMismatchException(string message = null, `System.Exception` cause = null)
    : `@NoSuchElementException`(message, cause);

// helper: EmptyStackException
[`System.ComponentModel.DisplayName`("java.util.EmptyStackException")]
public class EmptyStackException(string message = null, `System.Exception` cause = null)
    : `System.SystemException`(message, cause);

// helper: ConcurrentModificationException
[`System.ComponentModel.DisplayName`("java.util.ConcurrentModificationException")]
public class ConcurrentModificationException(string message = null, `System.Exception` cause = null)
    : `System.SystemException`(message, cause);

// helper: UnsupportedEncodingException
[`System.ComponentModel.DisplayName`("java.io.UnsupportedEncodingException")]
public class UnsupportedEncodingException(string message = null, `System.Exception` cause = null)
    : `System.IO.IOException`(message, cause);

// helper: UncheckedIOException
[`System.ComponentModel.DisplayName`("java.io.UncheckedIOException")]
public class UncheckedIOException(string message = null, `System.Exception` cause = null)
    : `System.SystemException`(message, cause);

// helper: TimeoutException
[`System.ComponentModel.DisplayName`("java.util.concurrent.TimeoutException")]
public class TimeoutException(string message = null, `System.Exception` cause = null)
    : `System.Exception`(message, cause);

// helper: ExecutionException
[`System.ComponentModel.DisplayName`("java.util.concurrent.ExecutionException")]
public class ExecutionException(string message = null, `System.Exception` cause = null)
    : `System.Exception`(message, cause);

// helper: NoSuchAlgorithmException
[`System.ComponentModel.DisplayName`("java.security.NoSuchAlgorithmException")]
public class NoSuchAlgorithmException(string message = null, `System.Exception` cause = null)
    : `System.Exception`(message, cause);

// helper: DateTimeException
[`System.ComponentModel.DisplayName`("java.time.DateTimeException")]
public class DateTimeException(string message = null, `System.Exception` cause = null)
    : `System.SystemException`(message, cause);

// helper: DateTimeParseException
[`System.ComponentModel.DisplayName`("java.time.format.DateTimeParseException")]
public class DateTimeParseException(string message = null, `System.Exception` cause = null)
    : `@DateTimeException`(message, cause);

// helper: ParseException
[`System.ComponentModel.DisplayName`("java.text.ParseException")]
public class ParseException(string message, int errorOffset) : `System.Exception`(message)
{
    public int ErrorOffset { get; } = errorOffset;
}
