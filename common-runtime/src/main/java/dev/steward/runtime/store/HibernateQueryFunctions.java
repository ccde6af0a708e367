package dev.steward.runtime.store;

import org.hibernate.boot.model.FunctionContributions;
import org.hibernate.boot.model.FunctionContributor;

/**
 * Gives queries {@code includes_value(array, value)}. Unlike Hibernate's own functions on arrays, it can use an index. The array comes
 * first because Hibernate keeps no plan for a query with a parameter as a function's last argument.
 */
public final class HibernateQueryFunctions implements FunctionContributor {
    @Override
    public void contributeFunctions(FunctionContributions functions) {
        functions
                .getFunctionRegistry()
                .registerPattern(
                        "includes_value",
                        "(?2 = any(?1))",
                        functions.getTypeConfiguration().getBasicTypeForJavaType(Boolean.class));
    }
}
