import java.util.*;

public class Main {
    public static void main(String[] args) throws Exception {
        List<Integer> numbers = new ArrayList<>(List.of(5, 3, 8, 1, 9));
        Collections.sort(numbers.subList(0, 3));
        numbers.subList(3, 4).clear();
        Collections.rotate(numbers, 1);
        int place = 0;
        for (int number : numbers) {
            numbers.set(place++, number * 2);
        }
        System.out.println(numbers + " " + Collections.max(numbers) + numbers.indexOf(6));
        try {
            Collections.unmodifiableList(numbers).add(1);
        } catch (UnsupportedOperationException e) {
            System.out.println("read only " + e.getMessage());
        }
        Deque<Integer> deque = new ArrayDeque<>();
        deque.push(1);
        deque.offerLast(2);
        Stack<String> stack = new Stack<>();
        stack.push("a");
        stack.push("b");
        System.out.println(deque.toString() + deque.pollLast() + deque.pop() + deque.peek() + stack.toString() + stack.pop());
        Queue<int[]> queue = new PriorityQueue<>((a, b) -> b[0] - a[0]);
        queue.add(new int[] {1, 0});
        queue.offer(new int[] {4, 1});
        LinkedList<String> linked = new LinkedList<>(Arrays.asList("x", "y"));
        linked.addFirst("w");
        linked.remove(1);
        Collections.reverse(linked);
        System.out.println(queue.poll()[1] + linked.get(0) + linked + new TreeSet<>(numbers).higher(6));
    }
}
