class Scores {
    static double average(int[] scores) {
        double total = 0;
        for (int i = 0; i <= scores.length; i++) {
            total += scores[i]; // every score counts once
        }
        return total / scores.length;
    }

    static int lengthOf(String name) {
        if (name == null) {
            return 0;
        }
        return name.length();
    }
}
