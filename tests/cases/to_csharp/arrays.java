import java.util.*;

public class Main {
    public static void main(String[] args) throws Exception {
        int[][] grid = new int[2][3];
        int[][] ragged = new int[2][];
        ragged[0] = new int[] {3, 1, 2};
        Arrays.sort(ragged[0]);
        Arrays.fill(grid[1], 7);
        byte[] bytes = new byte[2];
        Arrays.fill(bytes, (byte) -1);
        System.out.println(Arrays.deepToString(grid) + Arrays.deepToString(ragged) + Arrays.toString(bytes));
        Integer[] order = {0, 1, 2};
        Arrays.sort(order, Comparator.comparing(index -> -ragged[0][index]));
        Long[] memo = new Long[3];
        memo[1] = 4L;
        System.out.println(Arrays.asList(order) + " " + (memo[0] == null) + Arrays.equals(grid[0], grid[0].clone()));
        @SuppressWarnings("unchecked")
        List<String>[] buckets = new List[2];
        buckets[0] = new LinkedList<>();
        buckets[0].add("a");
        System.out.println(Arrays.toString(buckets[0].toArray(new String[0])) + Arrays.toString(Arrays.copyOf(ragged[0], 4)));
    }
}
