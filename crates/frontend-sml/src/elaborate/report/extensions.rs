//! Names that programs written for other compilers, or in the habits of other languages, expect.

/// Whose each name is, and the names.
const FOREIGN: &[(&str, &[&str])] = &[
    (
        "an extension of SML/NJ",
        &["SMLofNJ", "Compiler", "Control", "CM", "Backend", "Signals"],
    ),
    ("an extension of SML/NJ and MLton", &["Unsafe"]),
    ("an extension of MLton", &["MLton", "MLTON", "Primitive"]),
    (
        "an extension of Poly/ML",
        &[
            "PolyML",
            "Thread",
            "Foreign",
            "RunCall",
            "Universal",
            "Weak",
            "HashArray",
        ],
    ),
    (
        "an extension of Moscow ML",
        &[
            "Meta",
            "Mosml",
            "Binarymap",
            "Binaryset",
            "Polyhash",
            "Listsort",
            "load",
        ],
    ),
    (
        "part of the SML/NJ Library",
        &[
            "Atom",
            "BinaryMapFn",
            "BinarySetFn",
            "Fifo",
            "Format",
            "HashString",
            "HashTable",
            "HashTableFn",
            "IntBinaryMap",
            "IntRedBlackMap",
            "IntRedBlackSet",
            "LibBase",
            "ListMergeSort",
            "ORD_KEY",
            "ORD_MAP",
            "ORD_SET",
            "Queue",
            "Random",
            "RedBlackMapFn",
            "RedBlackSetFn",
            "SplayMapFn",
            "SplaySetFn",
        ],
    ),
];

const NEED_A_SYSTEM: &[&str] = &[
    "Posix",
    "POSIX",
    "Unix",
    "UNIX",
    "Windows",
    "Socket",
    "INetSock",
    "UnixSock",
    "GenericSock",
    "NetHostDB",
    "NetProtDB",
    "NetServDB",
];

/// What to write for a name that is familiar from other languages.
pub fn counterpart(name: &str) -> Option<&'static str> {
    Some(match name {
        "==" => "=",
        "!=" | "/=" => "<>",
        "&&" => "andalso",
        "||" | "or" => "orelse",
        "%" => "mod",
        "++" => "@",
        "**" => "Math.pow",
        "//" | "--" | "/*" => "(* a comment *)",
        "match" | "switch" => "case",
        "float" | "double" => "real",
        "boolean" => "bool",
        _ => return None,
    })
}

/// Why a program might expect `name` to exist, and why it does not.
pub fn explain(name: &str) -> Option<String> {
    if NEED_A_SYSTEM.contains(&name) {
        return Some(format!(
            "`{name}` is an optional extension of the Basis Library that other compilers have; \
             it needs more of an operating system than WASI gives"
        ));
    }
    if name == "use" {
        return Some(
            "`use` is resolved at compile time, \
         so it works only at the top level and with a literal path"
                .into(),
        );
    }
    let (owner, _) = FOREIGN.iter().find(|(_, names)| names.contains(&name))?;
    Some(format!(
        "`{name}` is {owner}; it is not in Standard ML or its Basis Library"
    ))
}
