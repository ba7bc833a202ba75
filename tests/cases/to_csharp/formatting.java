import java.text.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws Exception {
        System.out.printf("%5d|%-5d|%05d|%,d|%+d|%(d|%x|%o%n", 1, -2, -3, 1234567890123L, 4, -5, -1, 8);
        System.out.printf("%.2f|%8.3f|%,.1f|%.0f|%e|%10.2e|%g%n", 2.675, -0.0004, 9999.95, 0.5, 12345.678, 0.00099999, 3.14159);
        System.out.printf("%s|%10s|%-6.2s|%S|%b|%c|%%%n", null, List.of(1.5), "abc", "title", true, 'x');
        System.out.println("%d of %s".formatted(-3, Optional.of(2)) + String.format(Locale.US, " %.1f", 0.25f));
        System.out.println(new DecimalFormat("#,##0.00").format(-1234.565) + " " + new DecimalFormat("#.##").format(0.5));
        String missing = null;
        System.out.println("a" + missing + 1 + 2 + 'c' + (1 + 2) + "{braces}");
        System.out.println("""
            one "quoted"
              two \
            joined
            """);
    }
}
