import java.util.function.*;

public class Main {
    enum Status { OPEN }

    abstract static class Entity {
        protected int size = 1;

        abstract String getKind();

        int size() {
            return size;
        }
    }

    static class Ticket extends Entity {
        private Status status = Status.OPEN;
        private String title;
        private int ticket;

        public Status getStatus() {
            return status;
        }

        public String getTitle() {
            return title;
        }

        public void setTitle(String title) {
            this.title = title;
        }

        public int getTicket() {
            return ticket;
        }

        String getKind() {
            return "bug";
        }

        String getType() {
            return getKind() + getClass().getSimpleName();
        }
    }

    public static void main(String[] args) throws Exception {
        Ticket ticket = new Ticket();
        Consumer<String> rename = ticket::setTitle;
        rename.accept("Crash");
        System.out.println(ticket.getTitle() + ticket.getStatus() + ticket.getTicket() + ticket.getType() + ticket.size() + ticket.size);
    }
}
