package dev.steward.provisioner.model;

import dev.steward.events.spec.Storage;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Locale;

/** An amount of storage, in whole bytes. */
public record Size(BigInteger bytes) {
    public static final Size ZERO = new Size(BigInteger.ZERO);

    private static final String PREFIXES = "KMGTPE";

    public static Size ofBytes(BigDecimal bytes) {
        return new Size(bytes.setScale(0, RoundingMode.CEILING).toBigInteger());
    }

    public static Size of(Storage storage) {
        String number = storage.size().replaceAll("[a-zA-Z]", "");
        String unit = storage.size().substring(number.length()).toUpperCase(Locale.ROOT);
        int power = unit.isEmpty() ? 0 : PREFIXES.indexOf(unit.charAt(0)) + 1;
        return ofBytes(new BigDecimal(number)
                .multiply(BigDecimal.valueOf(unit.endsWith("I") ? 1024 : 1000).pow(power)));
    }

    public boolean isBelow(Size other) {
        return bytes.compareTo(other.bytes) < 0;
    }
}
