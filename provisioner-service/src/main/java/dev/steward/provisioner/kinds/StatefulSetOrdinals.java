package dev.steward.provisioner.kinds;

import java.util.regex.Pattern;

/** A StatefulSet names its pods and claims {@code <stem>-<ordinal>}. */
public final class StatefulSetOrdinals {
    public static final int NONE = -1;

    private static final Pattern ORDINAL = Pattern.compile("0|[1-9][0-9]{0,5}");

    private StatefulSetOrdinals() {}

    /** Returns {@link #NONE} if the name ends in no ordinal. */
    public static int of(String name) {
        String last = name.substring(name.lastIndexOf('-') + 1);
        return name.contains("-") && ORDINAL.matcher(last).matches() ? Integer.parseInt(last) : NONE;
    }

    /** Returns the name without its ordinal, or the empty text if it has none. */
    public static String stem(String name) {
        return of(name) == NONE ? "" : name.substring(0, name.lastIndexOf('-'));
    }
}
