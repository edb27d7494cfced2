(* internal: structure Wide *)

structure Wide =
struct
  (* The high and low words of a 128-bit product. *)
  fun multiply (a, b) =
    let
      fun halves w = (Word64Kernel.>> (w, 0w32), Word64Kernel.andb (w, 0wxFFFFFFFF))
      val ((a1, a0), (b1, b0)) = (halves a, halves b)
      val (carry, middle) = halves (a1 * b0 + #1 (halves (a0 * b0)))
    in
      (a1 * b1 + carry + #1 (halves (a0 * b1 + middle)), a * b)
    end
end
