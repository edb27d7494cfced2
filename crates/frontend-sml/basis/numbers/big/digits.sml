(* internal: structure Digits
   int: int32 *)

(* The digits of a number as they are scanned. Most numbers fit in `lead` and allocate nothing;
   later digits gather in `rest`, last first. *)
structure Digits =
struct
  type t = {lead : word64, rest : word8 list}

  val empty : t = {lead = 0w0, rest = []}

  fun push base ({lead, rest} : t, d) : t =
    if lead <= 0wxFFFFFFFFFFFFFFF then {lead = lead * base + d, rest = rest}
    else {lead = lead, rest = Bits.wordToByte (Bits.narrowWord d) :: rest}

  (* The digits' values, highest first, without leading zeros; zero itself has one. *)
  fun toArray base ({lead, rest} : t) : word8 array =
    let
      fun count ([], n) = n
        | count (_ :: rest, n) = count (rest, n + 1)
      val digits = Raw32.new (count (rest, Numeral.digitCount (lead, base)))
      fun store (~1, _, _) = digits
        | store (i, lead, d :: rest) = (Raw32.set (digits, i, d); store (i - 1, lead, rest))
        | store (i, lead, []) =
            (Raw32.set (digits, i, Bits.wordToByte (Bits.narrowWord (lead mod base)));
             store (i - 1, lead div base, []))
    in
      store (Raw32.length digits - 1, lead, rest)
    end

  fun toInt base ({lead, rest = []} : t) = IntInfKernel.fromWord64 lead
    | toInt base digits =
        let
          val digits = toArray base digits
        in
          IntInfKernel.fromMagnitude
            (false, NaturalText.fromDigits (digits, Raw32.length digits, base))
        end
end
