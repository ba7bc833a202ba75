import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/** Compiles and runs each folder named on stdin, in one process. See __init__.py for what it writes. */
public class Judge {
    public static void main(String[] args) throws Exception {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
        List<String> folders = new BufferedReader(new InputStreamReader(System.in)).lines().toList();
        Locale.setDefault(Locale.forLanguageTag(args[0]));
        for (String name : folders) {
            Path folder = Path.of(name), classes = Files.createDirectories(folder.resolve("classes"));
            StringWriter errors = new StringWriter();
            var options = List.of("-d", classes.toString(), "-cp", "", "-proc:none", "-nowarn", "-Xmaxerrs", "9999");
            var sources = files.getJavaFileObjectsFromPaths(ending(folder, ".java"));
            if (javac.getTask(errors, files, null, options, null, sources).call()) {
                run(folder, classes);
            } else {
                Files.writeString(folder.resolve("outcome"), "no build\n" + errors);
            }
        }
        Runtime.getRuntime().halt(0);
    }

    static List<Path> ending(Path folder, String suffix) throws IOException {
        try (var paths = Files.walk(folder)) {
            return paths.filter(path -> path.toString().endsWith(suffix)).sorted().toList();
        }
    }

    static void run(Path folder, Path classes) throws Exception {
        Path outcome = folder.resolve("outcome");
        Files.writeString(outcome, "ran\n");
        ClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
        System.setOut(new PrintStream(new FileOutputStream(folder.resolve("stdout").toFile()), true, "UTF-8"));
        Thread thread = new Thread(null, () -> {
            try {
                for (Path path : ending(classes, ".class")) {
                    String name = classes.relativize(path).toString().replace(File.separatorChar, '.');
                    for (Method method : loader.loadClass(name.substring(0, name.length() - 6)).getDeclaredMethods()) {
                        if (method.toString().matches("public static void .*\\.main\\(java.lang.String\\[]\\).*")) {
                            method.setAccessible(true);
                            method.invoke(null, (Object) new String[0]);
                            return;
                        }
                    }
                }
            } catch (Throwable failure) {
                try (PrintWriter report = new PrintWriter(outcome.toFile())) {
                    report.println("threw");
                    (failure.getCause() == null ? failure : failure.getCause()).printStackTrace(report);
                } catch (IOException error) {
                    throw new UncheckedIOException(error);
                }
            }
        }, "main", 64 << 20);
        thread.start();
        thread.join(10_000);
        if (thread.isAlive()) {
            Files.writeString(outcome, "threw\nIt did not end.");
            Runtime.getRuntime().halt(1);
        }
        System.out.close();
    }
}
