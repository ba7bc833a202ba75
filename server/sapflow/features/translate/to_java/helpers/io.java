// helper: io
public static <T> T io(`java.util.concurrent.Callable`<T> action) {
    try {
        return action.call();
    } catch (`java.nio.file.NoSuchFileException` e) {
        throw new `@FileNotFoundException`("Could not find file '" + `java.nio.file.Path`.of(e.getFile()).toAbsolutePath() + "'.", null);
    } catch (Exception e) {
        throw e instanceof RuntimeException unchecked ? unchecked : new `@InputOutputException`(e.getMessage());
    }
}

// helper: readFile
public static String readFile(String path) {
    return `@io`(() -> `java.nio.file.Files`.readString(`java.nio.file.Path`.of(path))).replaceFirst("^\ufeff", "");
}

// helper: writeFile
public static void writeFile(String path, String text, boolean appends) {
    try (`@Writer` writer = `@openWriter`(path, appends)) {
        writer.write(text);
    }
}

// helper: openWriter
public static `@Writer` openWriter(String path, boolean appends) {
    return new Writer(`@io`(() -> new `java.io.FileWriter`(path, `java.nio.charset.StandardCharsets`.UTF_8, appends)));
}

// helper: deleteFile
public static void deleteFile(String path) {
    `@io`(() -> `java.nio.file.Files`.deleteIfExists(`java.nio.file.Path`.of(path)));
}

// helper: combinePaths
public static String combinePaths(String... parts) {
    return `java.util.Arrays`.stream(parts).map(`java.nio.file.Path`::of).reduce(`java.nio.file.Path`.of(""), `java.nio.file.Path`::resolve).toString();
}

// helper: fileName
public static String fileName(String path) {
    return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf(`java.io.File`.separatorChar)) + 1);
}

// helper: extension
public static String extension(String path) {
    return `@fileName`(path).replaceFirst("^.*?(\\.[^.]+)?$", "$1");
}

// helper: Writer
/** Without checked exceptions. */
public static final class Writer implements `@Disposable` {
    private final Appendable target;

    public Writer(Appendable target) {
        this.target = target;
    }

    public void write(String text) {
        `@io`(() -> target.append(text));
    }

    public void writeLine(String text) {
        write(text + System.lineSeparator());
    }

    public void flush() {
        `@io`(() -> {
            if (target instanceof `java.io.Flushable` flushable) {
                flushable.flush();
            }
            return null;
        });
    }

    @Override
    public void close() {
        `@io`(() -> {
            if (target instanceof `java.io.FileWriter` file) {
                file.close();
            }
            return null;
        });
    }

    @Override
    public String toString() {
        return target.toString();
    }
}

// helper: Reader
/** Without checked exceptions. */
public static final class Reader implements `@Disposable` {
    public static final Reader INPUT = new Reader(new `java.io.InputStreamReader`(System.in, `java.nio.charset.StandardCharsets`.UTF_8));

    private final `java.io.BufferedReader` source;

    public Reader(java.io.Reader source) {
        this.source = new `java.io.BufferedReader`(source);
    }

    public String readLine() {
        return `@io`(source::readLine);
    }

    public int read() {
        return `@io`(source::read);
    }

    public int peek() {
        return `@io`(() -> {
            source.mark(1);
            int next = source.read();
            source.reset();
            return next;
        });
    }

    public String readToEnd() {
        StringBuilder text = new StringBuilder();
        for (int next = read(); next >= 0; next = read()) {
            text.append((char) next);
        }
        return text.toString();
    }

    @Override
    public void close() {
    }
}

// helper: digest
public static `java.security.MessageDigest` digest(String algorithm) {
    try {
        return `java.security.MessageDigest`.getInstance(algorithm);
    } catch (`java.security.NoSuchAlgorithmException` e) {
        throw new IllegalStateException(e);
    }
}
