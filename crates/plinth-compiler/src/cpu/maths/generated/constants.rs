//! Written by `fit.py`. Errors are those of the polynomial alone, in ULP at most.

/// The bits of doubles: a list for use with `float`, and one for `double`.
pub type Table = [&'static [u64]; 2];

/// eʳ - 1 = r + r² P(r), within 0.23 and 0.17.
pub const EXP: Table = [
    &[
        0x3fdfffffe0000000,
        0x3fc5554b00000000,
        0x3fa5557160000000,
        0x3f812279e0000000,
        0x3f56b73720000000,
    ],
    &[
        0x3fe0000000000005,
        0x3fc555555555553f,
        0x3fa5555555552109,
        0x3f811111111177e0,
        0x3f56c16c17f30f97,
        0x3f2a01a017d8874e,
        0x3efa019a698bf8ff,
        0x3ec71de747415249,
        0x3e928a29a83c0ce6,
        0x3e5ae8b86d3333a5,
    ],
];

/// ln(1 + f) = f + f² P(f), within 0.51.
pub const LOG: Table = [
    &[
        0xbfdfffffa0000000,
        0x3fd5556f40000000,
        0xbfd0004b40000000,
        0x3fc98d2a80000000,
        0xbfc5358ea0000000,
        0x3fc3182620000000,
        0xbfc25207e0000000,
        0x3fb6618720000000,
    ],
    &[],
];

/// 2 atanh s = 2s + ⅔s³ + s⁵ P(s²), within 0.00014 and 0.0001.
pub const ATANH: Table = [
    &[0x3fd999a000000000, 0x3fd2452820000000, 0x3fcdfa07c0000000],
    &[
        0x3fd9999999999b2f,
        0x3fd2492492457f38,
        0x3fcc71c722d3e68c,
        0x3fc745ce9f07afc6,
        0x3fc3b1ee9c76b24a,
        0x3fc0f801c1b7459e,
        0x3fc0e40eb5d3dc30,
    ],
];

/// sin r = r + r³ P(r²), within 0.07 and 0.034.
pub const SIN: Table = [
    &[0xbfc5555440000000, 0x3f81106d20000000, 0xbf299223a0000000],
    &[
        0xbfc5555555555548,
        0x3f8111111110f75c,
        0xbf2a01a019bf1f9d,
        0x3ec71de355ee03e5,
        0xbe5ae5e54559471c,
        0x3de5d8e2d3ef284d,
    ],
];

/// cos r = 1 + r² P(r²), within 0.0022 and 0.00056.
pub const COS: Table = [
    &[0xbfe0000000000000, 0x3fa55554a0000000, 0xbf56c0c1c0000000, 0x3ef99e2280000000],
    &[
        0xbfe0000000000000,
        0x3fa555555555554a,
        0xbf56c16c16c14e49,
        0x3efa01a019c68743,
        0xbe927e4f7d8d9ae4,
        0x3e21ee9ccab4a7dc,
        0xbda8f9f5a5cb9d33,
    ],
];

/// atan t = t + t³ P(t²), within 0.28 and 0.25.
pub const ATAN: Table = [
    &[
        0xbfd5554dc0000000,
        0x3fc9978ee0000000,
        0xbfc230ab20000000,
        0x3fbb4dffe0000000,
        0xbfb3554640000000,
        0x3fa61f8bc0000000,
        0xbf90c262a0000000,
        0x3f67ec7040000000,
    ],
    &[
        0xbfd555555555544c,
        0x3fc999999998410e,
        0xbfc2492491fa2086,
        0x3fbc71c709e16ffc,
        0xbfb745d0230cd2a6,
        0x3fb3b12b2e64b830,
        0xbfb11089cee1f36d,
        0x3fae1781649ac90b,
        0xbfaad32b6748e5d0,
        0x3fa7ee3ea2197831,
        0xbfa4f45052b9c2c4,
        0x3fa1715a713d977f,
        0xbf9a726194e60d60,
        0x3f9162ba6e410cca,
        0xbf82cf6810c8f3ea,
        0x3f6f96ab7bb74ef8,
        0xbf53128abff3243d,
        0x3f2d3b822ea9c1a2,
        0xbef53e3476570c1a,
    ],
];

/// erf x = 1 - exp(x P(x)), within 0.87.
pub const ERF: Table = [
    &[
        0xbff20dd760000000,
        0xbfe45f2c80000000,
        0xbfba5064a0000000,
        0x3f93a6c4c0000000,
        0x3f1923bb00000000,
        0xbf5a520d60000000,
        0x3f43b4d200000000,
        0xbf1ca113a0000000,
        0x3ee182f040000000,
    ],
    &[],
];

/// erfc x = exp(-x²) P(t) / (x + 3), with t = (x - 3) / (x + 3), within 0.13 and 1.
pub const ERFC: Table = [
    &[
        0x3ff12f21e0000000,
        0xbfec44c480000000,
        0x3fe2e325e0000000,
        0xbfd3deace0000000,
        0x3fbe99a040000000,
        0xbf9b7bd720000000,
        0xbf543e02c0000000,
        0x3f69352920000000,
        0xbf3eed83c0000000,
        0xbf34d41ba0000000,
    ],
    &[
        0x3ff12f21ddd9f5e2,
        0xbfec44c471baa369,
        0x3fe2e326945de23e,
        0xbfd3deb21415e706,
        0x3fbe995f11b2100e,
        0xbf9b78993d57ae5b,
        0xbf53dd3e73da831b,
        0x3f68dae399ec62f6,
        0xbf41f78ddea316ed,
        0xbf32238dca33b962,
        0x3f1c324a39d60504,
        0x3effdf5994c6d7c7,
        0xbef2513386985cc3,
        0xbed3e43a267753d1,
        0x3ec72a7dd730a61d,
        0x3eb0897f7165f6bf,
        0xbe9b1ad7b3e90296,
        0xbe8d1f2338a652ae,
        0x3e67e10d762b08a9,
        0x3e6471c5500e74c8,
        0xbe207c5254719821,
        0xbe2c85280f99da97,
    ],
];

/// 0.693147…, as a sum of 2.
pub const LN_2: Table =
    [&[0x3fe62e4300000000, 0xbe205c6100000000], &[0x3fe62e42fefa39ef, 0x3c7abc9e3b39803f]];

/// 1.44270…, as a sum of 2.
pub const LOG2_E: Table =
    [&[0x3ff7154760000000, 0x3e54ae0c00000000], &[0x3ff71547652b82fe, 0x3c7777d0ffda0d24]];

/// 0.301030…, as a sum of 2.
pub const LOG10_2: Table =
    [&[0x3fd3441360000000, 0xbe4ec10c00000000], &[0x3fd34413509f79ff, 0xbc49dc1da994fd21]];

/// 0.434294…, as a sum of 2.
pub const LOG10_E: Table =
    [&[0x3fdbcb7b20000000, 0xbe45b235e0000000], &[0x3fdbcb7b1526e50e, 0x3c695355baaafad3]];

/// 0.666667…, as a sum of 2.
pub const TWO_THIRDS: Table =
    [&[0x3fe5555560000000, 0xbe55555560000000], &[0x3fe5555555555555, 0x3c85555555555555]];

/// 1.57080…, as a sum of 3.
pub const HALF_PI: Table = [
    &[0x3ff921fb60000000, 0xbe6777a5c0000000, 0xbcdee59da0000000],
    &[0x3ff921fb54442d18, 0x3c91a62633145c07, 0xb91f1976b7ed8fbc],
];
