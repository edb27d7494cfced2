(* internal: functor FixedWord *)

(* A word type. `widen`, `widenSigned` and `narrow` move its whole register to and from 64 bits. *)
functor FixedWord
  (structure Kernel :
     sig
       eqtype word
       val bits : word32
       val wrap : word -> word
       val extend : word -> word
       val andb : word * word -> word
       val orb : word * word -> word
       val xorb : word * word -> word
       val notb : word -> word
       val << : word * word32 -> word
       val >> : word * word32 -> word
       val ~>> : word * word32 -> word
       val + : word * word -> word
       val - : word * word -> word
       val * : word * word -> word
       val div : word * word -> word
       val mod : word * word -> word
       val < : word * word -> bool
       val <= : word * word -> bool
       val > : word * word -> bool
       val >= : word * word -> bool
       val ~ : word -> word
     end
   val widen : Kernel.word -> word64
   val widenSigned : Kernel.word -> word64
   val narrow : word64 -> Kernel.word) : WORD =
struct
  val wordSize = DefaultInt.fromInt32 (Bits.signed32 Kernel.bits)

  val toLarge = widen
  fun toLargeX w = widenSigned (Kernel.extend w)
  fun fromLarge w = Kernel.wrap (narrow w)
  val toLargeWord = toLarge
  val toLargeWordX = toLargeX
  val fromLargeWord = fromLarge

  fun signed w = Bits.signed64 (toLargeX w)

  fun toLargeInt w = IntInfKernel.fromWord64 (widen w)
  fun toLargeIntX w = IntInfKernel.fromInt64 (signed w)
  fun fromLargeInt n = fromLarge (IntInfKernel.lowBits n)

  fun toInt w =
    if Kernel.bits < 0w32 then DefaultInt.fromInt32 (Bits.signed32 (Bits.narrowWord (widen w)))
    else if Kernel.bits = 0w32 then DefaultInt.fromWord32 (Bits.narrowWord (widen w))
    else DefaultInt.fromWord64 (widen w)

  fun toIntX w =
    if Kernel.bits <= 0w32 then DefaultInt.fromInt32 (Bits.narrowInt (signed w))
    else DefaultInt.fromInt64 (signed w)

  fun fromInt n = fromLarge (Bits.unsigned64 (DefaultInt.toInt64 n))

  fun fmt radix w = Numeral.format (false, widen w, Numeral.base radix)
  fun toString w = fmt StringCvt.HEX w

  fun scan radix getc stream =
    let
      val base = Numeral.base radix
      val stream = StringCvt.skipWS getc stream
      val stream = Numeral.skipPrefix {base = base, word = true} getc stream
    in
      case Numeral.scanWord64 base getc stream of
        NONE => NONE
      | SOME (w, rest) =>
          if widen (fromLarge w) = w then SOME (fromLarge w, rest) else raise Overflow
    end

  fun fromString text = StringCvt.scanString (scan StringCvt.HEX) text

  structure Order = Ordered (type t = Kernel.word val op < = Kernel.<)
  open Kernel Order
end
