(* public: signature BOOL, structure Bool *)

signature BOOL =
sig
  datatype bool = datatype bool
  val not : bool -> bool
  val toString : bool -> string
  val scan : (char, 'a) StringCvt.reader -> (bool, 'a) StringCvt.reader
  val fromString : string -> bool option
end

structure Bool : BOOL =
struct
  datatype bool = datatype bool
  val not = not

  fun toString true = "true"
    | toString false = "false"

  fun scan getc source =
    let val start = StringCvt.skipWS getc source
    in
      case Ascii.skipWord "true" getc start of
        SOME rest => SOME (true, rest)
      | NONE =>
          case Ascii.skipWord "false" getc start of
            SOME rest => SOME (false, rest)
          | NONE => NONE
    end

  fun fromString s = StringCvt.scanString scan s
end
