import java.nio.ByteBuffer;
import java.text.NumberFormat;
import java.util.*;
import java.util.zip.CRC32;

public class Main {
    public static void main(String[] args) throws Exception {
        ByteBuffer buffer = ByteBuffer.allocate(7).putInt(-2).putShort((short) 300).put((byte) 200).flip();
        CRC32 sum = new CRC32();
        sum.update(buffer.array());
        System.out.println(buffer.getInt() + " " + buffer.getShort() + " " + buffer.get() + " " + buffer.hasRemaining() + sum.getValue());
        Map<String, Integer> table = new Hashtable<>();
        for (String word : "one two three four five six seven eight nine ten".split(" ")) {
            table.put(word, word.length());
        }
        System.out.println(table);
        NumberFormat percent = NumberFormat.getPercentInstance(Locale.US);
        percent.setMinimumFractionDigits(1);
        System.out.println(NumberFormat.getCurrencyInstance(Locale.US).format(-1234.5) + " " + percent.format(0.12345));
    }
}
