import java.util.*;

public class Main {
    public static void main(String[] args) throws Exception {
        String text = " Title\tIndex ";
        System.out.println(text.trim().toUpperCase() + text.toLowerCase().indexOf('i', 3) + text.lastIndexOf("e", 8) + text.isBlank());
        System.out.println("abc".replace("", "-") + "abc".compareTo("abd") + "hello world".hashCode() + "ab".repeat(2));
        StringBuilder builder = new StringBuilder("stressed").reverse().insert(0, -1).append(2.0).append(true);
        builder.setCharAt(0, '+');
        builder.setLength(builder.length() - 1);
        System.out.println(builder.replace(1, 2, "one").deleteCharAt(0).delete(8, 99) + " " + builder.indexOf("d"));
        System.out.println(new StringJoiner(",", "[", "]").add("a").add("b") + String.join("/", "x", "y"));
        System.out.println("a\nb\r\nc".lines().count() + " " + "abc".chars().map(Character::toUpperCase).sum());
        System.out.println(Character.getNumericValue('f') + " " + Character.forDigit(11, 16) + " " + Character.isWhitespace('\u00a0'));
    }
}
