(* public: signature PACK_WORD,
           structure PackWord8Big, structure PackWord8Little,
           structure PackWord16Big, structure PackWord16Little,
           structure PackWord32Big, structure PackWord32Little,
           structure PackWord64Big, structure PackWord64Little *)

signature PACK_WORD =
sig
  val bytesPerElem : int
  val isBigEndian : bool
  val subVec : word8 vector * int -> word64
  val subVecX : word8 vector * int -> word64
  val subArr : word8 array * int -> word64
  val subArrX : word8 array * int -> word64
  val update : word8 array * int * word64 -> unit
end

functor PackWord (val bytes : int32 val isBigEndian : bool) : PACK_WORD =
struct
  open Raw32 Word64Kernel.Machine
  infix 6 ++ --

  val bytesPerElem = Raw.fromInt32 bytes
  val isBigEndian = isBigEndian

  fun start (a, i) =
    if Raw.below (i, Raw.fromInt32 (length a div bytes))
    then Int32Kernel.Machine.mul (Raw.toInt32 i, bytes)
    else raise Subscript

  (* Where byte n of the value, counting from the lowest, is stored. *)
  fun place (start, n) = start ++ (if isBigEndian then bytes -- 1 -- n else n)

  (* The bytes are spelt out, so that the tests of `bytes` fold and no loop remains. *)
  fun subArr (a, i) =
    let
      val start = start (a, i)
      fun byte n = Bits.widenWord (Bits.byteToWord (get (a, place (start, n))))
      fun two n = byte n + shl (byte (n ++ 1), 0w8)
      fun four n = two n + shl (two (n ++ 2), 0w16)
    in
      case bytes of
        1 => byte 0
      | 2 => two 0
      | 4 => four 0
      | _ => four 0 + shl (four 4, 0w32)
    end

  fun update (a, i, w) =
    let
      val start = start (a, i)
      fun byte (n, w) = set (a, place (start, n), Bits.wordToByte (Bits.narrowWord w))
      fun two (n, w) = (byte (n, w); byte (n ++ 1, shrU (w, 0w8)))
      fun four (n, w) = (two (n, w); two (n ++ 2, shrU (w, 0w16)))
    in
      case bytes of
        1 => byte (0, w)
      | 2 => two (0, w)
      | 4 => four (0, w)
      | _ => (four (0, w); four (4, shrU (w, 0w32)))
    end

  fun subArrX element =
    let val unused = 0w64 - Bits.unsigned32 bytes * 0w8
    in shrS (shl (subArr element, unused), unused)
    end

  fun subVec (v, i) = subArr (thaw v, i)
  fun subVecX (v, i) = subArrX (thaw v, i)
end

structure PackWord8Big = PackWord (val bytes : int32 = 1 val isBigEndian = true)
structure PackWord8Little = PackWord (val bytes : int32 = 1 val isBigEndian = false)
structure PackWord16Big = PackWord (val bytes : int32 = 2 val isBigEndian = true)
structure PackWord16Little = PackWord (val bytes : int32 = 2 val isBigEndian = false)
structure PackWord32Big = PackWord (val bytes : int32 = 4 val isBigEndian = true)
structure PackWord32Little = PackWord (val bytes : int32 = 4 val isBigEndian = false)
structure PackWord64Big = PackWord (val bytes : int32 = 8 val isBigEndian = true)
structure PackWord64Little = PackWord (val bytes : int32 = 8 val isBigEndian = false)
