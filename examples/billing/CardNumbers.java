package billing;

public final class CardNumbers {
    public static boolean hasValidChecksum(String digits) {
        int sum = 0;
        boolean doubled = false;
        // The check digit is the last one, so count from the right.
        for (int i = digits.length() - 1; i >= 0; i--) {
            int digit = digits.charAt(i) - '0';
            if (doubled) {
                digit = digit < 5 ? digit * 2 : digit * 2 - 9;
            }
            sum += digit;
            doubled = !doubled;
        }
        return sum % 10 == 0;
    }
}
