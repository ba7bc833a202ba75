import java.util.*;
import java.util.regex.*;

public class Main {
    public static void main(String[] args) throws Exception {
        Matcher matcher = Pattern.compile("(?<key>\\w+)=(\\d+)(x)?").matcher("a=1, bb=22");
        while (matcher.find()) {
            System.out.println(matcher.group(1) + matcher.group("key") + matcher.group(2) + matcher.group(3) + matcher.start());
        }
        System.out.println("John Smith".replaceAll("(\\w+) (\\w+)", "$2, $1 \\$") + "a.b!".replaceAll("\\p{Punct}", ""));
        System.out.println("abc".matches("a|abc") + " " + "aaa".matches("a++a") + " " + "bed".replaceAll("[a-z&&[^aeiou]]", "_"));
        System.out.println(Arrays.toString("a1b22c".split("\\d")) + Arrays.toString("abc".split("")) + Arrays.toString("a|b".split(Pattern.quote("|"))));
        System.out.println(Pattern.compile("O", Pattern.CASE_INSENSITIVE).matcher("foo").replaceAll(found -> "<" + found.start() + ">"));
    }
}
