import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws Exception {
        Scanner scanner = new Scanner("3 apples\nrest of it\n-4");
        System.out.println(scanner.nextInt() + scanner.next() + scanner.nextLine() + scanner.hasNextInt() + scanner.nextLine() + scanner.nextLong());
        StringWriter copy = new StringWriter();
        try (BufferedReader reader = new BufferedReader(new StringReader("a\nb")); PrintWriter writer = new PrintWriter(copy)) {
            String line;
            while ((line = reader.readLine()) != null) {
                writer.print(line + -1);
            }
        }
        System.out.println(copy);
    }
}
