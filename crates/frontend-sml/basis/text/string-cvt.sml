(* public: signature STRING_CVT, structure StringCvt *)

signature STRING_CVT =
sig
  datatype radix = BIN | OCT | DEC | HEX
  datatype realfmt = SCI of int option | FIX of int option | GEN of int option | EXACT
  type ('a, 'b) reader = 'b -> ('a * 'b) option
  val padLeft : char -> int -> string -> string
  val padRight : char -> int -> string -> string
  val splitl : (char -> bool) -> (char, 'a) reader -> 'a -> string * 'a
  val takel : (char -> bool) -> (char, 'a) reader -> 'a -> string
  val dropl : (char -> bool) -> (char, 'a) reader -> 'a -> 'a
  val skipWS : (char, 'a) reader -> 'a -> 'a
  type cs
  val scanString : ((char, cs) reader -> ('a, cs) reader) -> string -> 'a option
end

structure StringCvt :> STRING_CVT =
struct
  datatype radix = BIN | OCT | DEC | HEX
  datatype realfmt = SCI of int option | FIX of int option | GEN of int option | EXACT
  type ('a, 'b) reader = 'b -> ('a * 'b) option
  type cs = int

  fun pad (left, filler, width, s : string) =
    let val n = Raw.size s
    in
      if width <= n then s
      else
        let val a = Block.filled (width, filler)
        in
          Raw.copy (a, if left then Raw.minus (width, n) else 0, Raw.thaw s, 0, n); Raw.freeze a
        end
    end

  fun padLeft filler width s = pad (true, filler, width, s)
  fun padRight filler width s = pad (false, filler, width, s)

  fun splitl (holds : char -> bool) getc source =
    let
      fun finish (source, n, seen) = (Raw.freeze (Block.fromReversed (n, seen)), source)
      fun loop (source, n, seen) =
        case getc source of
          SOME (c, rest) =>
            if holds c then loop (rest, Raw.inc n, c :: seen) else finish (source, n, seen)
        | NONE => finish (source, n, seen)
    in loop (source, 0, []) end

  fun takel holds getc source = #1 (splitl holds getc source)

  fun dropl (holds : char -> bool) getc source =
    let
      fun loop source =
        case getc source of
          SOME (c, rest) => if holds c then loop rest else source
        | NONE => source
    in loop source end

  fun skipWS getc source = dropl Ascii.isSpace getc source

  fun scanString scan (s : string) =
    case scan (fn i => if i < Raw.size s then SOME (Raw.sub (s, i), Raw.inc i) else NONE) 0 of
      SOME (value, _ : cs) => SOME value
    | NONE => NONE
end
