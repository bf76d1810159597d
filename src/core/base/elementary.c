/* Trigonometry, exponentials and powers from + - * / and sqrt alone, which IEEE 754 defines to the last bit.
 * Each reduces its argument to a small range and sums a Taylor series there. */
#include "integral/math.h"

/* Constants in parts whose low bits are zero, so that multiplying a part by a count is exact. */
#define HALF_PI_HIGH 0x1.921fb544p0
#define HALF_PI_MIDDLE 0x1.0b4611a6p-34
#define HALF_PI_LOW 0x1.3198a2e037073p-69
#define LN2_HIGH 0x1.62e42feep-1
#define LN2_LOW 0x1.a39ef35793c76p-33

/* For |x| <= pi/4. */
static inline double small_sin(double x) {
    double s = x * x;
    double tail = 1.0 / 362880 +
                  s * (-1.0 / 39916800 + s * (1.0 / 6227020800 + s * (-1.0 / 1307674368000 + s / 355687428096000)));
    return x + x * s * (-1.0 / 6 + s * (1.0 / 120 + s * (-1.0 / 5040 + s * tail)));
}

static inline double small_cos(double x) {
    double s = x * x;
    double tail = -1.0 / 3628800 + s * (1.0 / 479001600 + s * (-1.0 / 87178291200 + s / 20922789888000));
    return 1 + s * (-0.5 + s * (1.0 / 24 + s * (-1.0 / 720 + s * (1.0 / 40320 + s * tail))));
}

/* The sine of `rest` plus some quarter turns. */
static double sin_after_quarters(double rest, int quarters) {
    double value = quarters & 1 ? small_cos(rest) : small_sin(rest);
    return quarters & 2 ? 0 - value : value;
}

static double shifted_sin(double x, int extra_quarters) {
    if (!isfinite(x))
        return NAN;
    if (fabs(x) > 1e6)
        x = fmod(x, 2 * ITG_PI);

    int quarters = (int)(x * (2 / ITG_PI) + (x < 0 ? -0.5 : 0.5));
    double rest = x - quarters * HALF_PI_HIGH - quarters * HALF_PI_MIDDLE - quarters * HALF_PI_LOW;
    return sin_after_quarters(rest, quarters + extra_quarters);
}

double itg_sin(double x) {
    return shifted_sin(x, 0);
}
double itg_cos(double x) {
    return shifted_sin(x, 1);
}
double itg_tan(double x) {
    return itg_sin(x) / itg_cos(x);
}

itg_vec2 itg_direction(double degrees) {
    if (!isfinite(degrees))
        return itg_v2(1, 0);
    if (fabs(degrees) > 360)
        degrees = fmod(degrees, 360);

    /* No branch here depends on the angle, as angles come in any order. */
    int quarters = (int)(degrees / 90 + copysign(0.5, degrees));
    double rest = itg_radians(degrees - 90 * quarters), sine = small_sin(rest), cosine = small_cos(rest);
    float sines[] = {(float)sine, (float)cosine, (float)(0 - sine), (float)(0 - cosine)};
    return itg_v2(sines[(quarters + 1) & 3], sines[quarters & 3]);
}

/* 1 + square / 3 + square^2 / 5 + ... */
static double odd_series(double square, int terms) {
    double sum = 0;
    for (int i = terms - 1; i >= 0; i--)
        sum = sum * square + 1.0 / (2 * i + 1);
    return sum;
}

/* For 0 <= t <= 1. */
static double small_atan(double t) {
    if (t <= 0.4142)
        return t * odd_series(-t * t, 21);
    t = (t - 1) / (t + 1);
    return ITG_PI / 4 + t * odd_series(-t * t, 21);
}

double itg_atan2(double y, double x) {
    if (isnan(x) || isnan(y))
        return NAN;

    double across = fabs(x), up = fabs(y), angle;
    if (up == across)
        angle = up == 0 ? 0 : ITG_PI / 4;
    else
        angle = up < across ? small_atan(up / across) : ITG_PI / 2 - small_atan(across / up);
    return copysign(signbit(x) ? ITG_PI - angle : angle, y);
}

double itg_asin(double x) {
    return itg_atan2(x, sqrt((1 - x) * (1 + x)));
}
double itg_acos(double x) {
    return itg_atan2(sqrt((1 - x) * (1 + x)), x);
}

double itg_exp(double x) {
    if (isnan(x))
        return NAN;
    if (fabs(x) > 750)
        return x > 0 ? INFINITY : 0;

    double doublings = floor(x / (LN2_HIGH + LN2_LOW) + 0.5);
    double rest = x - doublings * LN2_HIGH - doublings * LN2_LOW;
    double sum = 1;
    for (int i = 14; i > 0; i--)
        sum = 1 + sum * rest / i;
    return ldexp(sum, (int)doublings);
}

double itg_ln(double x) {
    if (!(x > 0))
        return x == 0 ? -INFINITY : NAN;
    if (isinf(x))
        return x;

    int doublings;
    double rest = frexp(x, &doublings);
    if (rest < 0.7071) {
        rest *= 2;
        doublings--;
    }
    double t = (rest - 1) / (rest + 1);
    return doublings * LN2_HIGH + (2 * t * odd_series(t * t, 12) + doublings * LN2_LOW);
}

static double whole_power(double x, int exponent) {
    double result = 1;
    for (; exponent > 0; exponent >>= 1) {
        if (exponent & 1)
            result *= x;
        x *= x;
    }
    return result;
}

double itg_pow(double x, double y) {
    if (y == 0 || x == 1)
        return 1;

    bool whole = y == floor(y);
    if (whole && fabs(y) <= 1023)
        return y > 0 ? whole_power(x, (int)y) : 1 / whole_power(x, (int)-y);
    if (x < 0 && !whole)
        return NAN;
    if (y == 0.5)
        return sqrt(x);

    double magnitude = itg_exp(y * itg_ln(fabs(x)));
    return x < 0 && fabs(fmod(y, 2)) == 1 ? -magnitude : magnitude;
}
