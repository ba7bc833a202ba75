import java.time.*;
import java.time.format.*;
import java.time.temporal.*;
import java.util.Locale;
import java.util.regex.*;

public class Main {
    public static void main(String[] args) throws Exception {
        LocalDate start = LocalDate.of(2024, 1, 31);
        LocalDateTime meeting = start.plusMonths(1).atTime(9, 5);
        System.out.println(meeting + " " + meeting.getDayOfWeek() + " " + start.getMonth() + " " + start.withDayOfMonth(2).isBefore(start));
        System.out.println(meeting.format(DateTimeFormatter.ofPattern("EEE d MMM yyyy, HH:mm", Locale.US)));
        System.out.println(ChronoUnit.DAYS.between(start, LocalDate.parse("2024-03-15")) + " " + Period.between(start, LocalDate.of(2025, 3, 1)));
        System.out.println(Duration.between(LocalTime.of(8, 0), meeting.toLocalTime()).plusSeconds(3) + " " + start.with(TemporalAdjusters.next(DayOfWeek.MONDAY)));
        try {
            LocalDate.parse("2023-02-30");
        } catch (DateTimeParseException e) {
            System.out.println(e.getMessage());
        }
    }
}
