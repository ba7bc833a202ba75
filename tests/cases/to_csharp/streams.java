import java.util.*;
import java.util.function.*;
import java.util.stream.*;

public class Main {
    record Sale(String city, String item, int units, double price) {}

    public static void main(String[] args) throws Exception {
        List<Sale> sales = List.of(new Sale("Oslo", "tea", 3, 0.1), new Sale("Rome", "tea", 5, 0.2), new Sale("Oslo", "jam", 3, 0.3));
        Map<String, Set<String>> items = sales.stream()
            .collect(Collectors.groupingBy(Sale::city, TreeMap::new, Collectors.mapping(Sale::item, Collectors.toCollection(TreeSet::new))));
        System.out.println(items + " " + sales.stream().mapToDouble(Sale::price).sum() + sales.stream().mapToInt(Sale::units).summaryStatistics());
        System.out.println(sales.stream().collect(Collectors.partitioningBy(sale -> sale.units() > 3, Collectors.averagingInt(Sale::units))));
        Map<String, Integer> units = sales.stream().collect(Collectors.toMap(Sale::item, Sale::units, Integer::sum, LinkedHashMap::new));
        units.entrySet().stream()
            .sorted(Map.Entry.<String, Integer>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
            .forEach(System.out::println);
        System.out.println(units.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey).orElse("none"));
        Map<String, String> best = sales.stream().collect(Collectors.groupingBy(Sale::city,
            Collectors.collectingAndThen(Collectors.maxBy(Comparator.comparingDouble(Sale::price)), sale -> sale.get().item())));
        System.out.println(best + " " + sales.stream().collect(Collectors.groupingBy(Sale::city, Collectors.groupingBy(Sale::item, Collectors.summingInt(Sale::units)))));
        System.out.println(Stream.iterate(1, n -> n * 2).limit(5).flatMap(n -> Stream.of(n, -n)).map(String::valueOf).collect(Collectors.joining("|")));
        System.out.println(IntStream.rangeClosed(1, 4).boxed().sorted(Collections.reverseOrder()).toList() + " " + IntStream.empty().max());
        System.out.println(sales.stream().map(Sale::price).reduce(0.0, Double::sum) + " " + sales.stream().collect(Collectors.toMap(Sale::price, Function.identity())).size());
    }
}
